/* A bad neighbour: on every core that it may use, bursts of work that sweep the caches alternate
 * with pauses. It runs until it is killed or its parent ends. */
#include "base/memory.h"
#include "base/random.h"
#include "os/clock.h"

#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <unistd.h>

enum { LONGEST_MS = 100, SWEPT_BYTES = 8 << 20, CACHE_LINE = 64 };

static uint64_t draw_ns(rng *random) {
    return (1 + rng_below(random, LONGEST_MS)) * MILLISECOND;
}

static _Noreturn void disturb(size_t core, rng random) {
    cpu_set_t only;
    CPU_ZERO(&only);
    CPU_SET(core, &only);
    sched_setaffinity(0, sizeof only, &only);
    volatile uint8_t *swept = mem_alloc(SWEPT_BYTES, 1);
    for (;;) {
        const uint64_t end = clock_now() + draw_ns(&random);
        while (clock_now() < end) {
            for (size_t i = 0; i < SWEPT_BYTES; i += CACHE_LINE) {
                swept[i]++;
            }
        }
        nanosleep(&(struct timespec){.tv_nsec = (long)draw_ns(&random)}, NULL);
    }
}

static void die_with(pid_t parent) {
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent) {
        _exit(2);
    }
}

int main(int argc, char **argv) {
    cpu_set_t allowed;
    if (argc != 2 || sched_getaffinity(0, sizeof allowed, &allowed) != 0) {
        fputs("usage: calibrate_load SEED\n", stderr);
        return 2;
    }
    die_with(getppid());
    const pid_t self = getpid();
    for (size_t core = 0; core < CPU_SETSIZE; core++) {
        if (!CPU_ISSET(core, &allowed)) {
            continue;
        }
        const pid_t child = fork();
        if (child < 0) {
            perror("calibrate_load: fork");
            return 2;
        }
        if (child == 0) {
            die_with(self);
            disturb(core, rng_stream(strtoull(argv[1], NULL, 10), core));
        }
    }
    pause();
    return 0;
}
