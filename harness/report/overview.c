#include "report/overview.h"

#include <string.h>

const placing *overview_cell(const overview_row *row, const ranking *column) {
    return FIND(place, column->places, column->count,
                strcmp(place->entry->strategy, row->first->strategy) == 0);
}

/* The order of the entries in the result breaks ties. */
static int by_places(const void *left, const void *right) {
    const overview_row *a = left;
    const overview_row *b = right;
    return a->place_sum != b->place_sum ? COMPARE(a->place_sum, b->place_sum)
                                        : COMPARE(a->first, b->first);
}

static void add_row(overview *self, const result_entry *entry) {
    overview_row row = {entry, 0};
    for (EACH(column, self->columns, self->column_count)) {
        const placing *place = overview_cell(&row, column);
        row.place_sum += place ? (size_t)(place - column->places) : column->count;
    }
    *APPEND(self->rows, self->row_count) = row;
}

overview overview_of(const ranking_list *rankings) {
    /* The generators have the one ranking without a label, and it comes last. */
    overview self = {.columns = rankings->items,
                     .column_count =
                         SUM(order, rankings->items, rankings->count, order->label != NULL)};
    for (EACH(column, self.columns, self.column_count)) {
        for (EACH(place, column->places, column->count)) {
            if (!FIND(row, self.rows, self.row_count,
                      strcmp(row->first->strategy, place->entry->strategy) == 0)) {
                add_row(&self, place->entry);
            }
        }
    }
    if (self.row_count) {
        qsort(self.rows, self.row_count, sizeof *self.rows, by_places);
    }
    return self;
}

void overview_free(overview *self) {
    free(self->rows);
}
