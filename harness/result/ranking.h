/* The order and the ranks of the entries on each dataset. */
#pragma once

#include "result/result.h"

typedef struct placing {
    const result_entry *entry;
    /* Ranks count from 1, and solvers within noise share one. It is 0 for an entry that
     * may not be ranked, and for a generator, since generators do not all make the same thing. */
    size_t rank;
} placing;

/* The entries of one dataset, or of the generators, apart from the sides of comparisons. Those that
 * may be ranked come first, from the fastest on. */
typedef struct ranking {
    const char *label;         /* the dataset's, or NULL for the generators */
    const result_dataset *set; /* NULL also if the result does not describe the dataset */
    placing *places;
    size_t count;
} ranking;

typedef struct ranking_list {
    ranking *items;
    size_t count;
} ranking_list;

/* Every ranking that has an entry, in the order of the datasets. The generators come last. */
ranking_list ranking_list_of(const result_set *result);
void ranking_list_free(ranking_list *list);

/* For each sweep in `order`, the ranking of its combinations among themselves. Generators have
 * ranks here too. */
ranking_list ranking_list_of_sweeps(const ranking *order);

/* The time of `entry` over that of `other`, on the same puzzles where that is known. */
double ranking_ratio(const result_entry *entry, const result_entry *other);
