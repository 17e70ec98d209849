/* Comparisons as rows of a table, and the words around such a table. */
#pragma once

#include "report/table.h"
#include "result/result.h"

/* Adds the cells from the dataset on, the tint and the note. */
void comparison_fill_row(table_row *row, const result_set *result, const result_comparison *one);

/* The comparisons of one pair of versions, with a row for each. */
typedef struct version_pair {
    const result_comparison **comparisons;
    table table;
} version_pair;

/* Fills in the next pair, and returns false after the last. Start with `*next` at 0. */
bool version_pair_next(version_pair *pair, const result_set *result, size_t *next);
void version_pair_free(version_pair *pair);

/* The entry of a side that was wrong or crashed, the new one first; or NULL. */
const result_entry *comparison_failed_side(const result_set *result, const result_comparison *one);

/* The dataset's label, or "generating". */
const char *words_comparison_dataset(const result_comparison *one);

/* "v1 → v2", or one label where a gate's sides share it. */
void words_versions(buffer *out, const result_set *result, const result_comparison *one);

/* "3.1% slower", "same", "wrong" */
void words_verdict(buffer *out, const result_set *result, const result_comparison *one);
void words_slower_puzzle(buffer *out, const result_slower_puzzle *puzzle); /* "line 7: a → b" */
void words_comparison_legend(buffer *out, const result_set *result);
