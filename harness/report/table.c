#include "report/table.h"

table_row *table_add_row(table *self, tint shade) {
    table_row *row = APPEND(self->rows, self->row_count);
    row->tint = shade;
    return row;
}

buffer *table_add_cell(table_row *row, cell_role role, const char *title) {
    table_cell *cell = APPEND(row->cells, row->cell_count);
    *cell = (table_cell){.role = role, .title = title};
    return &cell->text;
}

void table_add_text(table_row *row, cell_role role, const char *title, const char *text) {
    buffer_text(table_add_cell(row, role, title), text ? text : "");
}

const char *table_row_name(const table_row *row) {
    const table_cell *name = FIND(cell, row->cells, row->cell_count, cell->role == ROLE_NAME);
    return name ? buffer_string(&name->text) : "";
}

void table_row_free(table_row *row) {
    for (size_t i = 0; i < row->cell_count; i++) {
        buffer_free(&row->cells[i].text);
    }
    buffer_free(&row->note);
    free(row->cells);
}

void table_free(table *self) {
    for (size_t i = 0; i < self->row_count; i++) {
        table_row_free(&self->rows[i]);
    }
    free(self->rows);
    *self = (table){0};
}
