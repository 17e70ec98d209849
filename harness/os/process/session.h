/* The times of a child's processes while they still run. Each keeper leads a session, so they are
 * the other members of that. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

enum { SESSION_MOST_MEMBERS = 64 };

typedef struct session {
    pid_t members[SESSION_MOST_MEMBERS];
    size_t count;
} session;

/* Totals so far, of the threads that are still there. */
typedef struct session_times {
    uint64_t cpu_ns;   /* of all the members' threads */
    uint64_t delay_ns; /* that those threads have waited for a core */
} session_times;

/* The processes that are there now. It takes a system call for each process of the machine. */
session session_find(pid_t keeper);

session_times session_read_times(const session *self);

/* How long the calling thread has had a core, or has waited for one. */
uint64_t session_own_ns(void);
