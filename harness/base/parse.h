/* Strict readers for the values that users type. Each takes the whole text or says why not. */
#pragma once

#include "base/error.h"

#include <stdint.h>

bool parse_unsigned(const char *text, uint64_t min, uint64_t max, uint64_t *value, errmsg *error);
bool parse_signed(const char *text, int64_t min, int64_t max, int64_t *value, errmsg *error);
bool parse_bool(const char *text, bool *value, errmsg *error);

bool parse_duration(const char *text, uint64_t *ns, errmsg *error); /* "0.5s", "200ms", "2m" */
bool parse_size(const char *text, uint64_t *bytes, errmsg *error);  /* "512M", "2G" */
bool parse_percent(const char *text, double *fraction, errmsg *error);

/* Finds `text` in "first|second|third", in any letter case. */
bool parse_choice(const char *text, const char *choices, int64_t *index, errmsg *error);
