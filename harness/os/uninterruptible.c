#include "os/uninterruptible.h"

#include "base/memory.h"

#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STACK_SIZE = 1 << 18 };

typedef struct errand {
    int (*steps)(void *);
    void *context;
} errand;

static int run_apart(void *context) {
    const errand *task = context;
    setpgid(0, 0);
    return task->steps(task->context);
}

int uninterruptible_run(int (*steps)(void *), void *context) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    /* As posix_spawn does it: fork would copy the page tables of every dataset. */
    char *stack = mem_resize(NULL, STACK_SIZE, 1);
    const pid_t pid = clone(run_apart, stack + STACK_SIZE, CLONE_VM | CLONE_VFORK | SIGCHLD,
                            &(errand){steps, context});
    int status = 0;
    int cause = EINTR;
    if (pid < 0) {
        cause = steps(context);
    } else if (waitpid(pid, &status, 0) == pid && WIFEXITED(status)) {
        cause = WEXITSTATUS(status);
    }
    free(stack);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return cause;
}
