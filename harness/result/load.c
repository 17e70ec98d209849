#include "result/load.h"

#include "base/parse.h"
#include "base/path.h"
#include "result/json.h"
#include "result/unverified.h"

#include <string.h>

/* What a saved result or baseline may hold at most. docs/limits.md lists the same figures. */
enum {
    LIMIT_BYTES = 128 << 20,
    LIMIT_NESTING = 64,
    LIMIT_CONTAINERS = 1000000,
    LIMIT_VALUES = 5000000,
    LIMIT_STRING = 4 << 20,
    LIMIT_LABEL = 4096,    /* a label may be the path of a plugin */
    LIMIT_DATASETS = 2500, /* reports go through all entries for each */
    LIMIT_ITEMS = 25000,   /* both sides of every pairing and generator that a config may have */
};

/* The index of the quote that closes the string at `start`, or about `size` if none does. */
static size_t string_end(const char *text, size_t size, size_t start) {
    size_t i = start + 1;
    while (i < size && text[i] != '"') {
        i += text[i] == '\\' ? 2 : 1;
    }
    return i;
}

/* A parsed document takes up to eighty times the memory of its text, so the text is checked against
 * the limits before it is parsed. This does not check that it is JSON. */
static bool check_limits(const char *text, size_t size, errmsg *error) {
    size_t depth = 0;
    size_t deepest = 0;
    size_t containers = 0;
    size_t commas = 0;
    size_t longest = 0;
    for (size_t i = 0; i < size; i++) {
        if (text[i] == '"') {
            const size_t end = string_end(text, size, i);
            longest = GREATER(longest, end - i - 1);
            i = end;
        } else if (text[i] == '[' || text[i] == '{') {
            containers++;
            depth++;
            deepest = GREATER(deepest, depth);
        } else {
            depth -= depth && (text[i] == ']' || text[i] == '}');
            commas += text[i] == ',';
        }
    }
    const struct total {
        size_t found, most;
        const char *what;
    } totals[] = {
        {deepest, LIMIT_NESTING, "levels of nesting"},
        {containers, LIMIT_CONTAINERS, "objects and arrays"},
        {commas + 1, LIMIT_VALUES, "values"},
        {longest, LIMIT_STRING, "bytes in a string"},
    };
    const struct total *excess = FIND(one, totals, COUNT_OF(totals), one->found > one->most);
    return !excess || FAIL(error, "more than the limit of %zu %s", excess->most, excess->what);
}

static bool read_record(const record *type, void *data, json_t *object, errmsg *error);

static bool read_enum(const field *row, unsigned *value, const char *text, errmsg *error) {
    for (*value = 0; text && row->names[*value]; ++*value) {
        if (strcmp(row->names[*value], text) == 0) {
            return true;
        }
    }
    *value = 0;
    return FAIL(error, "should be a word such as \"%s\"", row->names[0]);
}

static void read_null(const field *row, void *value) {
    if (row->type == FIELD_REAL) {
        *(double *)value = NAN;
    } else if (row->type == FIELD_INTERVAL) {
        *(interval *)value = NO_INTERVAL;
    }
}

static bool read_interval(const field *row, interval *value, json_t *json, errmsg *error) {
    return read_record(row->record, value, json, error) &&
           ((value->low > 0 && value->low <= value->estimate && value->estimate <= value->high) ||
            FAIL(error, "should have 0 < low <= estimate <= high"));
}

static bool read_value(const field *row, void *value, json_t *json, errmsg *error) {
    const char *text = json_string_value(json);
    switch (row->type) {
    case FIELD_TEXT:
        mem_replace(value, text);
        return (text || FAIL(error, "should be a string")) &&
               (!row->is_label || json_string_length(json) <= LIMIT_LABEL ||
                FAIL(error, "longer than the limit of %d bytes", LIMIT_LABEL));
    case FIELD_COUNT:
    case FIELD_POSITION:
        *(uint64_t *)value = (uint64_t)json_integer_value(json);
        return (json_is_integer(json) && json_integer_value(json) >= 0) ||
               FAIL(error, "should be a whole number from 0");
    case FIELD_WIDE:
        return text ? parse_unsigned(text, 0, UINT64_MAX, value, error)
                    : FAIL(error, "should be a number in a string");
    case FIELD_REAL:
        *(double *)value = json_number_value(json);
        return (json_is_number(json) && json_number_value(json) >= 0) ||
               FAIL(error, "should be a number from 0");
    case FIELD_BOOL:
        *(bool *)value = json_is_true(json);
        return json_is_boolean(json) || FAIL(error, "should be true or false");
    case FIELD_ENUM:
        return read_enum(row, value, text, error);
    case FIELD_INTERVAL:
        return read_interval(row, value, json, error);
    default:
        return read_record(row->record, value, json, error);
    }
}

static bool read_element(const field *row, void *data, const char *name, json_t *json,
                         errmsg *error) {
    char **elements = (char **)((char *)data + row->offset);
    size_t *count = (size_t *)((char *)data + row->count_offset);
    *elements = mem_grow(*elements, *count, field_element_size(row));
    char *element = *elements + (*count)++ * field_element_size(row);
    if (name) {
        *(char **)element = mem_text(name);
    }
    void *value = element + field_value_offset(row);
    if (json_is_null(json) && row->type == FIELD_REAL) {
        read_null(row, value);
        return true;
    }
    return read_value(row, value, json, error) ||
           (name ? FAIL_WITHIN(error, "%s", name) : FAIL_WITHIN(error, "item %zu", *count));
}

static bool read_elements(const field *row, void *data, json_t *json, errmsg *error) {
    if (row->shape == SHAPE_LIST ? !json_is_array(json) : !json_is_object(json)) {
        return FAIL(error, "should be an %s", row->shape == SHAPE_LIST ? "array" : "object");
    }
    if (json_array_size(json) + json_object_size(json) > LIMIT_ITEMS) {
        return FAIL(error, "more than the limit of %d items", LIMIT_ITEMS);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(json); i++) {
        ok = read_element(row, data, NULL, json_array_get(json, i), error);
    }
    for (void *member = json_object_iter(json); ok && member;
         member = json_object_iter_next(json, member)) {
        ok = read_element(row, data, json_object_iter_key(member), json_object_iter_value(member),
                          error);
    }
    return ok;
}

static bool read_record(const record *type, void *data, json_t *object, errmsg *error) {
    if (!json_is_object(object)) {
        return FAIL(error, "should be an object");
    }
    for (EACH(row, type->fields, type->field_count)) {
        json_t *json = json_object_get(object, row->name);
        void *value = (char *)data + row->offset;
        if (!json || json_is_null(json)) {
            if (row->required) {
                return FAIL(error, "\"%s\" is missing", row->name);
            }
            if (row->shape == SHAPE_ONE) {
                read_null(row, value);
            }
        } else if (row->shape == SHAPE_ONE ? !read_value(row, value, json, error)
                                           : !read_elements(row, data, json, error)) {
            return FAIL_WITHIN(error, "%s", row->name);
        }
    }
    return true;
}

bool record_parse(const record *type, void *data, const char *text, size_t size, errmsg *error) {
    const size_t bom = size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    if (!check_limits(text, size, error)) {
        return false;
    }
    json_error_t problem;
    json_auto_t *root = json_loadb(text + bom, size - bom, JSON_REJECT_DUPLICATES, &problem);
    if (!root) {
        return FAIL(error, "damaged, or not JSON: line %d: %s", problem.line, problem.text);
    }
    const json_int_t format = json_integer_value(json_object_get(root, "format"));
    if (format < 1) {
        return FAIL(error, "not a file of sbench: it has no \"format\" number");
    }
    if (format > RESULT_FORMAT) {
        return FAIL(error,
                    "it has format %lld, and this sbench reads formats up to %d; use a newer one",
                    (long long)format, RESULT_FORMAT);
    }
    return read_record(type, data, root, error) || FAIL_WITHIN(error, "damaged");
}

bool record_load(const record *type, void *data, const char *path, errmsg *error) {
    AUTO(buffer) text = {0};
    return path_read(path, LIMIT_BYTES, &text, error) &&
           (record_parse(type, data, buffer_string(&text), text.length, error) ||
            FAIL_WITHIN(error, "%s", path));
}

/* Entries name their dataset by its label, so labels must be unique. */
static bool check_datasets(const result_set *self, errmsg *error) {
    if (self->dataset_count > LIMIT_DATASETS) {
        return FAIL(error, "more than the limit of %d datasets", LIMIT_DATASETS);
    }
    const result_dataset *repeated = FIND(set, self->datasets, self->dataset_count,
                                          result_find_dataset(self, set->label) != set);
    return !repeated || FAIL(error, "the dataset \"%s\" is listed twice", repeated->label);
}

bool result_load(result_set *self, const char *path, errmsg *error) {
    AUTO_FREE char *file = path_is_folder(path) ? path_join(path, RESULT_FILE) : mem_text(path);
    const bool ok = record_load(&result_record, self, file, error) &&
                    (check_datasets(self, error) || FAIL_WITHIN(error, "%s", file));
    if (ok) {
        unverified_withdraw(self);
    }
    return ok;
}
