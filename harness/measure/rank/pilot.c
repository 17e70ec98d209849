#include "measure/rank/pilot.h"

#define PILOT_SHARE 0.05
#define LARGEST_GAP 2.0  /* between neighbours in a group */
#define LARGEST_SPAN 4.0 /* between its fastest and slowest member */

/* The batches double, so that all solvers' calls end on the same puzzles. Returns whether the
 * solver is sound, and quick enough to start again in a group. */
static bool run_pilot(timing *self) {
    trial *subject = self->subject;
    const settings *run = &subject->setup.settings;
    const double enough_ns = PILOT_SHARE * (double)LESSER(run->time_ns, run->timeout_ns);
    bool sound = true;
    call_time time = {0};
    while (sound && (double)self->measured_ns < enough_ns && timing_share(self) < PILOT_SHARE) {
        sound =
            timing_call(self, GREATER(2 * time.count, 1), 0, &time) && !trial_has_faults(subject);
    }
    const bool warms_slowly =
        subject->setup.strategy->traits.warms_up && subject->warm_up.total_ns > run->time_ns;
    if (!warms_slowly) { /* Otherwise it goes on alone, with this worker. */
        trial_release(subject);
    }
    return sound && self->measured_ns < run->time_ns / 2 && !warms_slowly;
}

/* On the puzzles that both have reached. */
static double log_ratio(const timing *one, const timing *other) {
    const uint64_t reach = LESSER(one->position, other->position);
    return log(timing_ns_before(one, reach) / timing_ns_before(other, reach));
}

/* qsort cannot be used, since ratios on different puzzles need not be transitive. */
static void insert_by_speed(timing **sorted, size_t count, timing *newcomer) {
    for (; count > 0 && log_ratio(newcomer, sorted[count - 1]) < 0; count--) {
        sorted[count] = sorted[count - 1];
    }
    sorted[count] = newcomer;
}

/* The workers of a group live at the same time. Together they keep to one's limit. */
static bool fit_into_memory(timing *const *members, size_t count) {
    const trial *first = members[0]->subject;
    const uint64_t limit = first->setup.settings.memory;
    return !limit || !first->setup.strategy->traits.keeps_state ||
           SUM(one, members, count, checker_peak_memory((*one)->subject->checker)) <= limit;
}

/* How many of the fastest form a group. What is too much for one is cut at its widest gap. */
static size_t first_group_size(timing *const *sorted, size_t count) {
    while (count > 1) {
        size_t widest = 1;
        double widest_gap = 0;
        double span = 0;
        for (size_t i = 1; i < count; i++) {
            const double gap = log_ratio(sorted[i], sorted[i - 1]);
            span += gap;
            widest = gap >= widest_gap ? i : widest;
            widest_gap = fmax(widest_gap, gap);
        }
        if (widest_gap <= log(LARGEST_GAP) && span <= log(LARGEST_SPAN) &&
            count <= GROUP_MOST_MEMBERS && fit_into_memory(sorted, count)) {
            break;
        }
        count = widest;
    }
    return count;
}

/* Generators make different boards. Threads may spin on after a call, and so take cores from the
 * next member of a group. Both only alternate with the others round by round. */
static bool can_take_turns(const trial *subject) {
    return subject->setup.puzzles && subject->setup.strategy->section->cores < 2;
}

/* Each kind needs turns of another length, so it is grouped with its like. */
enum { PLUGINS, PERSISTENT, PROGRAMS, KINDS };

void pilot_form_groups(timing *timings, size_t count, group_list *list) {
    timing **sorted[KINDS];
    size_t counts[KINDS] = {0};
    for (int kind = 0; kind < KINDS; kind++) {
        sorted[kind] = mem_alloc(count, sizeof(timing *));
    }
    for (EACH(one, timings, count)) {
        const strategy_traits *traits = &one->subject->setup.strategy->traits;
        const int kind = traits->has_startup ? PROGRAMS : traits->warms_up ? PERSISTENT : PLUGINS;
        if (list->watcher) {
            list->watcher->strategy = one->subject->setup.strategy->label;
            progress_show(list->watcher, 0);
        }
        if (count > 1 && can_take_turns(one->subject) && run_pilot(one)) {
            insert_by_speed(sorted[kind], counts[kind]++, one);
        } else {
            group_add(list, &one, 1);
        }
    }
    for (int kind = 0; kind < KINDS; kind++) {
        for (size_t done = 0, size = 0; done < counts[kind]; done += size) {
            size = first_group_size(sorted[kind] + done, counts[kind] - done);
            group_add(list, sorted[kind] + done, size);
        }
        free(sorted[kind]);
    }
}
