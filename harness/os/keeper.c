/* The keeper process, which child.h describes. */
#include "base/path.h"
#include "os/child.h"
#include "os/clock.h"
#include "os/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ARG_MEMORY = 2, ARG_FILE_SIZE, ARG_CLEAN_UP, ARG_FOLDER, ARG_PROGRAM };

static uint64_t address_space_in_use(void) {
    AUTO(buffer) sizes = {0};
    path_read("/proc/self/statm", 1 << 20, &sizes, IGNORE_ERROR);
    const uint64_t pages = strtoumax(buffer_string(&sizes), NULL, 10);
    return pages * (uint64_t)sysconf(_SC_PAGESIZE);
}

static void limit_resources(uint64_t memory, bool is_program) {
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    if (memory && is_program) {
#ifndef __SANITIZE_ADDRESS__ /* whose own mappings exceed any such limit */
        /* Language runtimes reserve far more address space than they use. */
        setrlimit(RLIMIT_DATA, &(struct rlimit){memory, memory});
#endif
    } else if (memory) {
        /* On top of what the harness has mapped, which under a sanitizer is terabytes. */
        const uint64_t total = address_space_in_use() + memory;
        setrlimit(RLIMIT_AS, &(struct rlimit){total, total});
    }
}

static _Noreturn void become_child(char **argv, int (*worker)(void), int error_fd) {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    close(CHILD_KEEPER_FD);
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    limit_resources(strtoumax(argv[ARG_MEMORY], NULL, 10), argv[ARG_PROGRAM] != NULL);
    const rlim_t file_size = strtoumax(argv[ARG_FILE_SIZE], NULL, 10);
    if (file_size) {
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){file_size, file_size});
    }
    if (!argv[ARG_PROGRAM]) {
        close(error_fd);
        /* A plugin must not inherit what our caller left open, such as a log or a lock. */
        syscall(SYS_close_range, CHILD_FIRST_EXTRA_FD + CHILD_MAX_EXTRA_FDS, ~0U, 0);
        _exit(worker());
    }
    if (chdir(argv[ARG_FOLDER]) == 0) {
        execvp(argv[ARG_PROGRAM], argv + ARG_PROGRAM);
    }
    const int cause = errno;
    _exit(write(error_fd, &cause, sizeof cause) < 0 ? 126 : 127);
}

/* Returns whether the child ended by itself. It is not reaped, so its group's id stays reserved. */
static bool watch(pid_t pid, int signals) {
    for (;;) {
        struct pollfd fds[] = {{CHILD_KEEPER_FD, POLLIN, 0}, {signals, POLLIN, 0}};
        poll(fds, COUNT_OF(fds), -1);
        siginfo_t info = {0};
        if (waitid(P_PID, (id_t)pid, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid) {
            return true;
        }
        struct signalfd_siginfo received;
        if (fds[0].revents ||
            (read(signals, &received, sizeof received) > 0 && received.ssi_signo != SIGCHLD)) {
            return false;
        }
    }
}

/* As a subreaper, the keeper inherits every orphan, even one that left the process group. It opens
 * no file to find them, since under a file_trace.h whose sbench has died, every open fails. */
static void kill_orphans(DIR *processes) {
    while (processes && waitpid(-1, NULL, WNOHANG) >= 0) {
        rewinddir(processes);
        for (const struct dirent *one = readdir(processes); one; one = readdir(processes)) {
            const pid_t pid = (pid_t)strtol(one->d_name, NULL, 10);
            siginfo_t info;
            if (pid > 0 && waitid(P_PID, (id_t)pid, &info, WEXITED | WNOHANG | WNOWAIT) == 0) {
                kill(pid, SIGKILL);
            }
        }
        while (waitpid(-1, NULL, WNOHANG) > 0) {
        }
    }
}

static uint64_t nanoseconds(struct timeval time) {
    return (uint64_t)time.tv_sec * SECOND + (uint64_t)time.tv_usec * 1000;
}

/* How long the main thread of a process has waited for a core, or 0 if the kernel does not say. */
static uint64_t delay_of(pid_t pid) {
    AUTO_FREE char *path = mem_format("/proc/%d/schedstat", pid);
    AUTO(buffer) line = {0}; /* "running waiting turns" */
    path_read(path, 1 << 20, &line, IGNORE_ERROR);
    const char *second = strchr(buffer_string(&line), ' ');
    return second ? strtoumax(second, NULL, 10) : 0;
}

/* The keeper's own delays in starting the child and in seeing it end are in the wall time too. But
 * it may also have waited while the child had the core, so this is an upper bound. */
static void note_times(pid_t pid, uint64_t start, uint64_t delay_before, child_end *end) {
    end->wall_ns = clock_now() - start;
    end->delay_ns = delay_of(getpid()) - delay_before + delay_of(pid);
}

void keeper_take_over(int argc, char **argv, int (*worker)(void)) {
    if (argc < ARG_PROGRAM || strcmp(argv[1], CHILD_KEEPER_FLAG) != 0) {
        return;
    }
    prctl(PR_SET_NAME, "sbench-worker");
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    sigset_t watched;
    sigfillset(&watched);
    sigdelset(&watched, SIGCONT);
    sigprocmask(SIG_SETMASK, &watched, NULL);

    child_end end = {0};
    int errors[2] = {-1, -1};
    DIR *processes = opendir("/proc");
    const uint64_t delay_before = delay_of(getpid());
    const uint64_t start = clock_now();
    const pid_t pid = pipe2(errors, O_CLOEXEC | O_NONBLOCK) == 0 ? fork() : -1;
    if (pid == 0) {
        if (processes) {
            closedir(processes);
        }
        become_child(argv, worker, errors[1]);
    }
    if (pid < 0) {
        end.start_error = errno;
    } else {
        /* Only the child holds its streams, so that the parent sees when the child closes them. */
        for (int fd = 0; fd < errors[0]; fd++) {
            if (fd != CHILD_KEEPER_FD && (!processes || fd != dirfd(processes))) {
                close(fd);
            }
        }
        end.stopped = !watch(pid, signalfd(-1, &watched, SFD_NONBLOCK));
        note_times(pid, start, delay_before, &end);
        kill(-pid, SIGKILL);
        kill(pid, SIGKILL);
        struct rusage usage = {0};
        wait4(pid, &end.status, 0, &usage);
        end.peak_bytes = (uint64_t)usage.ru_maxrss * 1024;
        if (read(errors[0], &end.start_error, sizeof end.start_error) <= 0) {
            end.start_error = 0;
        }
        kill_orphans(processes);
        getrusage(RUSAGE_CHILDREN, &usage);
        end.cpu_ns = nanoseconds(usage.ru_utime) + nanoseconds(usage.ru_stime);
    }
    send(CHILD_KEEPER_FD, &end, sizeof end, MSG_NOSIGNAL);
    if (strcmp(argv[ARG_CLEAN_UP], CHILD_REMOVE_FOLDER) == 0) {
        poll(&(struct pollfd){CHILD_KEEPER_FD, POLLIN, 0}, 1, -1);
        files_remove_tree(argv[ARG_FOLDER]);
    }
    _exit(0);
}
