/* The readings of `bisect` and `history` as tables, one for each strategy and dataset. */
#pragma once

#include "report/table.h"
#include "result/result.h"

/* A history has a row for each commit, and a bisection for each comparison. */
typedef struct range_section {
    char *title;
    const range_reading **readings; /* one for each row */
    table table;
} range_section;

typedef struct range_sections {
    range_section *items;
    size_t count;
} range_sections;

/* There are none for other commands. With `narrow`, subjects are cut to fit a terminal. */
range_sections range_sections_of(const result_set *result, bool narrow);
void range_sections_free(range_sections *self);

bool range_is_history(const result_set *result);

/* The time of a history's commit, or NULL. */
const result_entry *range_entry_of(const result_set *result, const range_reading *level);

void words_reading(buffer *out, const range_reading *reading); /* "3.1% slower", "wrong" */
void words_series(buffer *out, const range_reading *reading);  /* "dlx on hard" */
tint words_reading_tint(const range_reading *reading);

/* Explains the tables, if there are any. */
void words_range_legend(buffer *out, const result_set *result);
