/* The shape of result.json as tables, which drive writing, reading and freeing a result. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum field_type {
    FIELD_TEXT,     /* char *, null if NULL */
    FIELD_COUNT,    /* uint64_t */
    FIELD_POSITION, /* uint64_t from 1, null if 0 */
    FIELD_WIDE,     /* uint64_t as a string, since JSON integers are signed */
    FIELD_REAL,     /* double, null if NaN */
    FIELD_BOOL,
    FIELD_ENUM,
    FIELD_INTERVAL, /* null if it does not exist */
    FIELD_OBJECT,
} field_type;

typedef enum field_shape {
    SHAPE_ONE,
    SHAPE_LIST, /* a pointer and a count: a JSON array */
    SHAPE_MAP,  /* a list of named_text or named_number: a JSON object */
} field_shape;

typedef struct record record;

typedef struct field {
    const char *name;
    const char *help;
    size_t offset;
    size_t count_offset;
    field_type type;
    field_shape shape;
    bool required;            /* a file without it is damaged; others may be absent or null */
    bool is_label;            /* FIELD_TEXT that reports repeat or pad to, so it must be short */
    bool null_if_empty;       /* FIELD_OBJECT whose first field is a count: null if that is 0 */
    const char *const *names; /* FIELD_ENUM; ends with NULL */
    const record *record;     /* FIELD_OBJECT and FIELD_INTERVAL */
} field;

struct record {
    size_t size;
    const field *fields;
    size_t field_count;
};

extern const record result_record;
extern const record entry_record;
extern const record failure_record;
extern const record comparison_record;
extern const record baseline_record;

/* The bytes of one element of a list or map, and where in such an element its value lies. */
size_t field_element_size(const field *row);
size_t field_value_offset(const field *row);

void record_free(const record *type, void *data);
