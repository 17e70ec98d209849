/* Every solver on every dataset: the rows and columns that HTML and Markdown show in one table. */
#pragma once

#include "result/ranking.h"

typedef struct overview_row {
    const result_entry *first; /* the solver's entry on the first dataset that it met */
    size_t place_sum;          /* over all datasets; it orders the rows */
} overview_row;

typedef struct overview {
    const ranking *columns; /* those of the list, which must outlive it */
    size_t column_count;
    overview_row *rows; /* the best placed first */
    size_t row_count;
} overview;

overview overview_of(const ranking_list *rankings);
void overview_free(overview *self);

/* NULL if the solver did not meet that dataset. */
const placing *overview_cell(const overview_row *row, const ranking *column);
