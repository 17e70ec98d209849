/* A result as JSON text. */
#pragma once

#include "result/fields.h"
#include "result/result.h"

#include <jansson.h>

#define RESULT_FILE "result.json"

void result_to_json(const result_set *self, buffer *out);
void schema_write(buffer *out); /* the JSON Schema of that text */

/* Makes a new JSON object of any struct that fields.c describes. */
json_t *record_to_json(const record *type, const void *data);

/* These never return NULL. Text is cleaned first, and NULL and NaN become JSON's null. */
json_t *json_of_text(const char *text);
json_t *json_of_real(double number);

/* Adds the value as indented text and a newline, and releases it. */
void json_print(json_t *value, buffer *out);
