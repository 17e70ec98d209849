/* Child processes that cannot outlive us.
 *
 * Each child is started by a keeper, a second copy of this program, that holds a socket to us. When
 * the child ends, or the socket closes because we asked or were killed, the keeper kills the child
 * and all its descendants, and reports how it ended. */
#pragma once

#include "base/buffer.h"
#include "os/process/crash_stack.h"
#include "os/process/usage_limits.h"

#include <stdint.h>
#include <sys/types.h>

enum {
    CHILD_KEEPER_FD = 3,
    CHILD_FIRST_EXTRA_FD = 4,
    CHILD_MAX_EXTRA_FDS = 4,
};

#define CHILD_KEEPER_FLAG "--internal-keeper"

/* Bits of one of the keeper's arguments. */
enum { CHILD_REMOVES_FOLDER = 1, CHILD_ATTACHED = 2, CHILD_RUNS_EXIT_HANDLERS = 4 };

typedef struct child_spec {
    char *const *argv;     /* a program, found on PATH; NULL for a worker (see below) */
    const char *folder;    /* where it runs, or NULL for here */
    const char *subfolder; /* of `folder`, in which it runs instead; or NULL */
    const char *wrap;      /* the words of a tool that runs the program on our terminal, or NULL */
    const char *library_path; /* put before LD_LIBRARY_PATH, or NULL */
    strings environment;      /* NAME=VALUE in place of ours; the spec does not own it */
    uint64_t memory;          /* a limit on the resident bytes of all its processes, or 0 */
    uint64_t file_size;       /* likewise, on all that they write to files */
    bool removes_folder;      /* the keeper removes `folder` after child_finish, or if we die */
    bool runs_exit_handlers;  /* a worker ends with exit, and not with _exit */
    int streams[3];           /* its standard input, output and error; -1 for /dev/null */
    int extra_fds[CHILD_MAX_EXTRA_FDS]; /* numbered from CHILD_FIRST_EXTRA_FD in the child */
    int extra_count;
} child_spec;

typedef struct child {
    pid_t keeper;      /* 0 when none runs */
    int fd;            /* becomes readable when the child has ended */
    crash_stack stack; /* once finished; empty unless it was a worker that crashed */
} child;

typedef struct child_end {
    int status;           /* as from wait */
    int start_error;      /* the errno if the program could not be started */
    bool stopped;         /* it was still running, and the keeper killed it */
    bool has_stack;       /* the keeper sends that next */
    usage_limit exceeded; /* then the status is that of SIGKILL */
    uint64_t limit_bytes; /* of that limit */
    uint64_t wall_ns;
    uint64_t delay_ns; /* at most this much of it was spent waiting for a core */
    uint64_t cpu_ns;   /* of all its descendants too */
    uint64_t peak_bytes;
} child_end;

bool child_start(child *process, const child_spec *spec, errmsg *error);

/* Gives the child `grace_ns` to end by itself, kills what is left, and says how it ended. */
child_end child_finish(child *process, uint64_t grace_ns);

/* "exited with code 3", "died of SIGSEGV (Segmentation fault)". */
void child_describe(const child_end *end, buffer *text);

/* Call this first in main. In a keeper it never returns: it runs the program that it was given, or
 * else `worker`, in a child process. Otherwise it does nothing. */
void keeper_take_over(int argc, char **argv, int (*worker)(void));
