#include "measure/free_cores.h"

#include "os/cores.h"

#define LEAST_WATCH_NS (200 * MILLISECOND) /* since the kernel counts in ticks of 10 ms */
#define TOLERATED_CORES 0.2

core_watch free_cores_watch(const job *jobs, size_t count) {
    core_watch watch = {0};
    for (EACH(task, jobs, count)) {
        for (EACH(side, task->sides, SIDES)) {
            watch.wanted =
                GREATER(watch.wanted, side->strategy ? side->strategy->section->cores : 0);
        }
    }
    if (watch.wanted > 1) {
        unsigned cores = 0;
        watch.others_ns = cores_used_by_others_ns(&cores);
        watch.started_at = clock_now();
    }
    return watch;
}

void free_cores_warn(const core_watch *watch, const job *jobs, result_set *result) {
    const uint64_t elapsed_ns = clock_now() - watch->started_at;
    if (watch->wanted < 2 || elapsed_ns < LEAST_WATCH_NS) {
        return;
    }
    unsigned cores = 0;
    const double taken =
        (double)(cores_used_by_others_ns(&cores) - watch->others_ns) / (double)elapsed_ns;
    if (cores > 1 && cores - taken < (double)LESSER(watch->wanted, cores) - TOLERATED_CORES) {
        result_warn(result,
                    "Other work took %.1f of the machine's %u cores during the jobs %s %s, so the "
                    "strategies with several cores were slowed, and their speed-up is too low.",
                    taken, cores, jobs->puzzles ? "on" : "of",
                    jobs->puzzles ? jobs->puzzles->label : jobs->sides[NEW].strategy->label);
    }
}
