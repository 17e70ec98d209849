/* The JSON Schema of result.json, from the tables that write and read it. */
#include "result/json.h"

static json_t *describe_record(const record *type);

static json_t *describe_value(const field *row) {
    switch (row->type) {
    case FIELD_TEXT:
        return json_pack("{ss}", "type", "string");
    case FIELD_COUNT:
    case FIELD_POSITION:
        return json_pack("{ss si}", "type", "integer", "minimum", row->type == FIELD_POSITION);
    case FIELD_WIDE:
        return json_pack("{ss ss}", "type", "string", "pattern", "^[0-9]+$");
    case FIELD_REAL:
        return json_pack("{ss si}", "type", "number", "minimum", 0);
    case FIELD_BOOL:
        return json_pack("{ss}", "type", "boolean");
    case FIELD_ENUM: {
        json_t *names = json_array();
        for (const char *const *name = row->names; *name; name++) {
            json_array_append_new(names, json_string(*name));
        }
        return json_pack("{ss so}", "type", "string", "enum", names);
    }
    default:
        return describe_record(row->record);
    }
}

static bool can_be_null(const field *row) {
    return row->null_if_empty || row->type == FIELD_TEXT || row->type == FIELD_POSITION ||
           row->type == FIELD_REAL || row->type == FIELD_INTERVAL;
}

static json_t *describe_field(const field *row) {
    json_t *value = describe_value(row);
    if (can_be_null(row) && !row->required &&
        (row->shape == SHAPE_ONE || row->type == FIELD_REAL)) {
        json_object_set_new(value, "type",
                            json_pack("[Os]", json_object_get(value, "type"), "null"));
    }
    if (row->shape == SHAPE_LIST) {
        value = json_pack("{ss so}", "type", "array", "items", value);
    } else if (row->shape == SHAPE_MAP) {
        value = json_pack("{ss so}", "type", "object", "additionalProperties", value);
    }
    json_t *described = json_pack("{ss}", "description", row->help);
    json_object_update_new(described, value);
    return described;
}

static json_t *describe_record(const record *type) {
    json_t *required = json_array();
    json_t *properties = json_object();
    for (EACH(row, type->fields, type->field_count)) {
        json_object_set_new(properties, row->name, describe_field(row));
        if (row->required) {
            json_array_append_new(required, json_string(row->name));
        }
    }
    return json_pack("{ss so so}", "type", "object", "required", required, "properties",
                     properties);
}

void schema_write(buffer *out) {
    json_t *schema = json_pack(
        "{ss ss ss}", "$schema", "https://json-schema.org/draft/2020-12/schema", "title",
        "sbench result.json", "description", "Later releases may add fields without a new format.");
    json_object_update_new(schema, describe_record(&result_record));
    json_object_set_new(json_object_get(json_object_get(schema, "properties"), "format"), "const",
                        json_integer(RESULT_FORMAT));
    json_print(schema, out);
}
