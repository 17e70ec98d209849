#include "result/json.h"

#include "base/text.h"
#include "result/ranking.h"

#include <inttypes.h>

json_t *json_of_text(const char *text) {
    AUTO_FREE char *clean = text ? text_clean(text) : NULL;
    return clean ? json_string(clean) : json_null();
}

json_t *json_of_real(double number) {
    return isfinite(number) ? json_real(number) : json_null();
}

static json_t *value_to_json(const field *row, const void *value) {
    const uint64_t *number = value;
    switch (row->type) {
    case FIELD_TEXT:
        return json_of_text(*(char *const *)value);
    case FIELD_POSITION:
    case FIELD_COUNT:
        return row->type == FIELD_POSITION && !*number
                   ? json_null()
                   : json_integer((json_int_t)LESSER(*number, INT64_MAX));
    case FIELD_WIDE:
        return json_sprintf("%" PRIu64, *number);
    case FIELD_REAL:
        return json_of_real(*(const double *)value);
    case FIELD_BOOL:
        return json_boolean(*(const bool *)value);
    case FIELD_ENUM:
        return json_string(row->names[*(const unsigned *)value]);
    default:
        if (row->null_if_empty && !*number) {
            return json_null();
        }
        return row->type == FIELD_INTERVAL && !interval_exists(*(const interval *)value)
                   ? json_null()
                   : record_to_json(row->record, value);
    }
}

static json_t *elements_to_json(const field *row, const char *elements, size_t count) {
    json_t *all = row->shape == SHAPE_MAP ? json_object() : json_array();
    for (size_t i = 0; i < count; i++) {
        const char *element = elements + i * field_element_size(row);
        json_t *value = value_to_json(row, element + field_value_offset(row));
        if (row->shape == SHAPE_MAP) {
            AUTO_FREE char *name = text_clean(*(char *const *)element);
            json_object_set_new(all, name, value);
        } else {
            json_array_append_new(all, value);
        }
    }
    return all;
}

json_t *record_to_json(const record *type, const void *data) {
    json_t *object = json_object();
    for (EACH(row, type->fields, type->field_count)) {
        const void *value = (const char *)data + row->offset;
        const void *count = (const char *)data + row->count_offset;
        json_object_set_new(object, row->name,
                            row->shape == SHAPE_ONE ? value_to_json(row, value)
                                                    : elements_to_json(row, *(char *const *)value,
                                                                       *(const size_t *)count));
    }
    return object;
}

static int add_to_buffer(const char *bytes, size_t size, void *out) {
    buffer_add(out, bytes, size);
    return 0;
}

void json_print(json_t *value, buffer *out) {
    json_dump_callback(value, add_to_buffer, out, JSON_INDENT(2) | JSON_REAL_PRECISION(9));
    buffer_char(out, '\n');
    json_decref(value);
}

/* Ranks are worked out at each writing, so that they hold after a merge or a resumption too. */
static void set_ranks(const result_set *self, json_t *entries) {
    for (size_t i = 0; i < self->entry_count; i++) {
        json_object_set_new(json_array_get(entries, i), "rank", json_null());
    }
    AUTO(ranking_list) rankings = ranking_list_of(self);
    for (EACH(order, rankings.items, rankings.count)) {
        for (EACH(place, order->places, order->count)) {
            if (place->rank) {
                json_object_set_new(json_array_get(entries, (size_t)(place->entry - self->entries)),
                                    "rank", json_integer((json_int_t)place->rank));
            }
        }
    }
}

void result_to_json(const result_set *self, buffer *out) {
    json_t *root = record_to_json(&result_record, self);
    set_ranks(self, json_object_get(root, "results"));
    json_print(root, out);
}
