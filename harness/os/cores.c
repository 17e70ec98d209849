#include "os/cores.h"

/* The kernel keeps only the present affinity, so the one that the user gave is kept here. */
static core_list before_staying;

core_list cores_allowed(void) {
    core_list cores = {0};
    const int home = sched_getcpu();
    if (home >= 0 && sched_getaffinity(0, sizeof cores.allowed, &cores.allowed) == 0) {
        cores.count = (unsigned)CPU_COUNT(&cores.allowed);
        cores.home = (unsigned)home;
    }
    return cores;
}

static void keep_to(size_t core) {
    cpu_set_t only;
    CPU_ZERO(&only);
    CPU_SET(core, &only);
    sched_setaffinity(0, sizeof only, &only);
}

void cores_stay(void) {
    if (!before_staying.count) {
        before_staying = cores_allowed();
    }
    const int core = sched_getcpu();
    if (core >= 0) {
        keep_to((size_t)core);
    }
}

void cores_enter(const core_list *cores, unsigned index) {
    for (size_t step = 0; step < CPU_SETSIZE; step++) {
        const size_t core = (cores->home + step) % CPU_SETSIZE;
        if (CPU_ISSET(core, &cores->allowed) && index-- == 0) {
            keep_to(core);
            return;
        }
    }
}

unsigned cores_widen(unsigned count, core_list *before) {
    *before = cores_allowed();
    const core_list *all = before_staying.count ? &before_staying : before;
    cpu_set_t some;
    CPU_ZERO(&some);
    for (size_t step = 0, taken = 0; step < CPU_SETSIZE && taken < count; step++) {
        const size_t core = (before->home + step) % CPU_SETSIZE;
        if (CPU_ISSET(core, &all->allowed)) {
            CPU_SET(core, &some);
            taken++;
        }
    }
    if (count <= all->count) {
        sched_setaffinity(0, sizeof some, &some);
    }
    return all->count;
}

void cores_leave(const core_list *cores) {
    if (cores->count) {
        sched_setaffinity(0, sizeof cores->allowed, &cores->allowed);
    }
}
