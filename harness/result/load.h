/* Reading saved JSON back into the structs that fields.c describes. Unknown fields are ignored and
 * absent ones are empty, so a field can be added without a new format. */
#pragma once

#include "result/fields.h"
#include "result/result.h"

/* All three fill zeroed `data`, which needs record_free whatever they return. They refuse a newer
 * format than RESULT_FORMAT. */
bool record_parse(const record *type, void *data, const char *text, size_t size, errmsg *error);
bool record_load(const record *type, void *data, const char *path, errmsg *error);

/* `path` is a result's file or its folder. */
bool result_load(result_set *self, const char *path, errmsg *error);
