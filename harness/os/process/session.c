#include "os/process/session.h"

#include "base/path.h"
#include "os/clock.h"
#include "os/files.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

session session_find(pid_t keeper) {
    session found = {0};
    AUTO(strings) names = files_list("/proc");
    for (EACH(name, names.items, names.count)) {
        const pid_t pid = (pid_t)strtol(*name, NULL, 10);
        if (pid > 0 && pid != keeper && found.count < SESSION_MOST_MEMBERS &&
            getsid(pid) == keeper) {
            found.members[found.count++] = pid;
        }
    }
    return found;
}

static uint64_t delay_of_thread(const char *folder, const char *name) {
    AUTO_FREE char *path = mem_format("%s/%s/schedstat", folder, name);
    AUTO(buffer) line = {0}; /* "running waiting turns" */
    path_read(path, 1 << 10, &line, IGNORE_ERROR);
    const char *second = strchr(buffer_string(&line), ' ');
    return second ? strtoumax(second, NULL, 10) : 0;
}

session_times session_read_times(const session *self) {
    session_times total = {0};
    for (EACH(pid, self->members, self->count)) {
        clockid_t clock = 0;
        struct timespec used;
        if (clock_getcpuclockid(*pid, &clock) == 0 && clock_gettime(clock, &used) == 0) {
            total.cpu_ns += (uint64_t)used.tv_sec * SECOND + (uint64_t)used.tv_nsec;
        }
        AUTO_FREE char *folder = mem_format("/proc/%d/task", *pid);
        AUTO(strings) threads = files_list(folder);
        for (EACH(thread, threads.items, threads.count)) {
            total.delay_ns += delay_of_thread(folder, *thread);
        }
    }
    return total;
}

uint64_t session_own_ns(void) {
    return clock_read(CLOCK_THREAD_CPUTIME_ID) + delay_of_thread("/proc", "thread-self");
}
