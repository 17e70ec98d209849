#include "result/ranking.h"

/* A few puzzles give an interval that overlaps everything. It is wide because puzzles differ,
 * though, and the ratio on the same puzzles is never that much in doubt. */
#define MOST_DOUBT 2.0

/* The ratio to the fastest is on the same puzzles, so it is fairer than a time over some of them.
 */
static double slowness(const result_entry *entry, bool by_ratio) {
    return by_ratio ? entry->ratio_to_fastest : entry->ns_per_item.estimate;
}

/* Makers of grids come before makers of puzzles, since only each among themselves compete. */
static int tier(const result_entry *entry) {
    const int standing =
        entry->status == STATUS_UNSUPPORTED ? STATUS_WRONG + 1 : (int)entry->status;
    return 2 * standing + (isfinite(entry->unique_share) != 0);
}

static int by_place(const void *left, const void *right, void *by_ratio) {
    const result_entry *a = ((const placing *)left)->entry;
    const result_entry *b = ((const placing *)right)->entry;
    const double gap = slowness(a, *(bool *)by_ratio) - slowness(b, *(bool *)by_ratio);
    if (tier(a) != tier(b)) {
        return tier(a) - tier(b);
    }
    return gap < 0 ? -1 : gap > 0 ? 1 : (a > b) - (a < b);
}

static bool overlap(const result_entry *faster, const result_entry *slower, bool by_ratio) {
    const interval a = faster->ns_per_item;
    const interval b = slower->ns_per_item;
    return slowness(faster, by_ratio) * fmin(a.high / a.estimate, MOST_DOUBT) >=
           slowness(slower, by_ratio) / fmin(b.estimate / b.low, MOST_DOUBT);
}

ranking ranking_of(const result_set *result, const char *dataset) {
    ranking order = {0};
    bool by_ratio = true;
    for (size_t i = 0; i < result->entry_count; i++) {
        const result_entry *entry = &result->entries[i];
        if (!entry->side && result_entry_is_of(entry, dataset)) {
            APPEND(order.places, order.count)->entry = entry;
            by_ratio &= !interval_exists(entry->ns_per_item) || isfinite(entry->ratio_to_fastest);
        }
    }
    if (order.count) {
        qsort_r(order.places, order.count, sizeof *order.places, by_place, &by_ratio);
    }
    for (size_t i = 0, leader = 0; i < order.count; i++) {
        const result_entry *entry = order.places[i].entry;
        if (entry->status == STATUS_OK && interval_exists(entry->ns_per_item)) {
            leader = overlap(order.places[leader].entry, entry, by_ratio) ? leader : i;
            order.places[i].rank = leader + 1;
        }
    }
    return order;
}
