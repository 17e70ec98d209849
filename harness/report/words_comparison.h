/* Comparisons in words, the same in every report. Each function adds to `out`. */
#ifndef REPORT_WORDS_COMPARISON_H
#define REPORT_WORDS_COMPARISON_H

#include "result/result.h"

typedef struct change {
    const result_set *result;
    const result_comparison *comparison;
    const result_entry *old; /* NULL only in a damaged result */
    const result_entry *new;
} change;

change change_at(const result_set *result, size_t index);

/* Whether both compare the same two versions. */
bool change_is_of_pair(const result_comparison *one, const result_comparison *other);

/* Whether a side was wrong or crashed. */
bool change_failed(const change *self);

void change_pair(buffer *out, const change *self);    /* "v1 → v2", or one label for both */
void change_place(buffer *out, const change *self);   /* the dataset, or "generating" */
void change_verdict(buffer *out, const change *self); /* "3.1% slower", "same", "wrong" */

/* The columns that follow the place. */
typedef struct change_column {
    const char *title; /* NULL ends the list */
    void (*write)(buffer *out, const change *self);
    bool numeric;
} change_column;

extern const change_column change_columns[];

/* What a row cannot show: what an inconclusive one would take, counters that moved, coverage. */
void change_remarks(buffer *out, const change *self);

void change_slower_puzzle(buffer *out, const result_slower_puzzle *puzzle); /* "line 7: a → b" */

/* What the ratios and their intervals mean. */
void change_legend(buffer *out, const result_set *result);

#endif
