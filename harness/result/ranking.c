#include "result/ranking.h"

#include <jansson.h>
#include <string.h>

/* The largest factor by which an interval may stretch a time when ties are decided. A time over a
 * few puzzles has an interval that overlaps everything, but only because puzzles differ. The ratio
 * of two solvers on the same puzzles is never that uncertain. */
#define LARGEST_UNCERTAINTY 2.0

/* The ratio to the fastest is on the same puzzles, so it is fairer than a time that covers only
 * some of them. */
static double slowness(const result_entry *entry, bool by_ratio) {
    return by_ratio ? entry->ratio_to_fastest : entry->ns_per_item.estimate;
}

static bool has_verified_time(const result_entry *entry) {
    return interval_exists(entry->ns_per_item) && !entry->unverified;
}

/* Entries are listed by tier, and by speed only within one. Generators of grids come before
 * generators of puzzles, since their times cannot be compared. */
static int tier(const result_entry *entry) {
    enum { OK, TIMEOUT, UNVERIFIED, CRASHED, WRONG, UNSUPPORTED };
    static const int by_status[] = {OK, UNSUPPORTED, TIMEOUT, CRASHED, WRONG};
    const int standing = result_entry_unverified(entry) ? UNVERIFIED : by_status[entry->status];
    return 2 * standing + (isfinite(entry->unique_share) != 0);
}

static int by_place(const void *left, const void *right, void *by_ratio) {
    const result_entry *a = ((const placing *)left)->entry;
    const result_entry *b = ((const placing *)right)->entry;
    if (tier(a) != tier(b)) {
        return tier(a) - tier(b);
    }
    const double gap = has_verified_time(a) && has_verified_time(b)
                           ? slowness(a, *(bool *)by_ratio) - slowness(b, *(bool *)by_ratio)
                           : 0;
    return gap < 0 ? -1 : gap > 0 ? 1 : COMPARE(a, b);
}

/* Solvers that took turns have a margin. It is narrower than their intervals, since the drift that
 * widens those fell on both. Other solvers tie if their intervals overlap. */
static bool tie(const result_entry *faster, const result_entry *slower, bool by_ratio) {
    const named_number *margin =
        FIND(one, faster->margins, faster->margin_count, strcmp(one->name, slower->strategy) == 0);
    if (margin) {
        return slowness(faster, by_ratio) * (1 + margin->number) >= slowness(slower, by_ratio);
    }
    const interval a = faster->ns_per_item;
    const interval b = slower->ns_per_item;
    return slowness(faster, by_ratio) * fmin(a.high / a.estimate, LARGEST_UNCERTAINTY) >=
           slowness(slower, by_ratio) / fmin(b.estimate / b.low, LARGEST_UNCERTAINTY);
}

static void sort_and_rank(ranking *order, bool ranks) {
    bool by_ratio = true;
    for (size_t i = 0; i < order->count; i++) {
        const result_entry *entry = order->places[i].entry;
        by_ratio &= !has_verified_time(entry) || isfinite(entry->ratio_to_fastest);
    }
    qsort_r(order->places, order->count, sizeof *order->places, by_place, &by_ratio);
    for (size_t i = 0, leader = 0; ranks && i < order->count; i++) {
        const result_entry *entry = order->places[i].entry;
        if (result_entry_may_be_ranked(entry) && tier(entry) == tier(order->places->entry)) {
            leader = tie(order->places[leader].entry, entry, by_ratio) ? leader : i;
            order->places[i].rank = leader + 1;
        }
    }
}

/* Finds or adds the dataset's ranking. A result may have thousands, so `indices` is a hash table
 * from each label to its index in the list. */
static ranking *ranking_for(ranking_list *list, json_t *indices, const char *label) {
    if (!json_object_get(indices, label)) {
        json_object_set_new_nocheck(indices, label, json_integer((json_int_t)list->count));
        APPEND(list->items, list->count)->label = label;
    }
    return &list->items[json_integer_value(json_object_get(indices, label))];
}

ranking_list ranking_list_of(const result_set *result) {
    ranking_list list = {0};
    ranking generators = {0};
    json_auto_t *indices = json_object();
    for (size_t i = 0; i < result->dataset_count; i++) {
        ranking_for(&list, indices, result->datasets[i].label)->set = &result->datasets[i];
    }
    for (EACH(entry, result->entries, result->entry_count)) {
        if (!entry->side) {
            ranking *order =
                entry->dataset ? ranking_for(&list, indices, entry->dataset) : &generators;
            APPEND(order->places, order->count)->entry = entry;
        }
    }
    *APPEND(list.items, list.count) = generators;
    size_t kept = 0;
    for (size_t i = 0; i < list.count; i++) {
        if (list.items[i].count) {
            sort_and_rank(&list.items[i], list.items[i].label != NULL);
            list.items[kept++] = list.items[i];
        }
    }
    list.count = kept;
    return list;
}

ranking_list ranking_list_of_sweeps(const ranking *order) {
    ranking_list list = {0};
    json_auto_t *indices = json_object();
    for (EACH(place, order->places, order->count)) {
        if (place->entry->sweep) {
            ranking *sweep = ranking_for(&list, indices, place->entry->sweep);
            APPEND(sweep->places, sweep->count)->entry = place->entry;
        }
    }
    for (EACH(sweep, list.items, list.count)) {
        sweep->label = order->label;
        sweep->set = order->set;
        sort_and_rank(sweep, true);
    }
    return list;
}

double ranking_ratio(const result_entry *entry, const result_entry *other) {
    const bool by_ratio = isfinite(entry->ratio_to_fastest) && isfinite(other->ratio_to_fastest);
    return slowness(entry, by_ratio) / slowness(other, by_ratio);
}

void ranking_list_free(ranking_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i].places);
    }
    free(list->items);
}
