/* A strategy's options: the values of its section, checked against those that it declares. */
#pragma once

#include "exec/backend/backend.h"

/* Sets self->options to the defaults, and then to the section's values. */
bool options_resolve(strategy *self, errmsg *error);

/* The option's index, or the number of options if there is none of that name. */
uint32_t options_find(const plugin_info *info, const char *key);

/* Adds a command-line option and its value to a command, unless the value is NULL. */
void options_add_word(buffer *command, const char *name, const char *value);
