/* Walking and freeing any struct that fields.c describes. */
#include "result/fields.h"
#include "result/result.h"

#include <string.h>

size_t field_element_size(const field *row) {
    if (row->shape == SHAPE_MAP) {
        return row->type == FIELD_TEXT ? sizeof(named_text) : sizeof(named_number);
    }
    return row->record ? row->record->size : row->type == FIELD_TEXT ? sizeof(char *) : 8;
}

size_t field_value_offset(const field *row) {
    if (row->shape != SHAPE_MAP) {
        return 0;
    }
    return row->type == FIELD_TEXT ? offsetof(named_text, text) : offsetof(named_number, number);
}

static void free_value(const field *row, void *value) {
    if (row->type == FIELD_TEXT) {
        free(*(char **)value);
    } else if (row->type == FIELD_OBJECT) {
        record_free(row->record, value);
    }
}

void record_free(const record *type, void *data) {
    for (EACH(row, type->fields, type->field_count)) {
        void *value = (char *)data + row->offset;
        if (row->shape == SHAPE_ONE) {
            free_value(row, value);
            continue;
        }
        char *elements = *(char **)value;
        for (size_t i = 0; i < *(size_t *)((char *)data + row->count_offset); i++) {
            char *element = elements + i * field_element_size(row);
            free_value(row, element + field_value_offset(row));
            if (row->shape == SHAPE_MAP) {
                free(*(char **)element);
            }
        }
        free(elements);
    }
    memset(data, 0, type->size);
}
