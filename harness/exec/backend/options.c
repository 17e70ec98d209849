#include "exec/backend/options.h"

#include "base/parse.h"
#include "base/path.h"
#include "base/text.h"

#include <stdio.h>
#include <strings.h>

static bool set_option(strategy *self, uint32_t index, const char *text, errmsg *error) {
    const option_info *option = &self->info.options[index];
    int64_t *number = &self->options.option_numbers[index];
    bool flag = false;
    if (snprintf(self->options.option_texts[index], PROTOCOL_TEXT_SIZE, "%s", text) >=
        PROTOCOL_TEXT_SIZE) {
        return FAIL(error, "the value is longer than %d bytes", PROTOCOL_TEXT_SIZE - 1);
    }
    switch (option->type) {
    case SBENCH_OPTION_INT:
        return parse_signed(text, option->min, option->max, number, error);
    case SBENCH_OPTION_CHOICE:
        return parse_choice(text, option->choices, number, error);
    case SBENCH_OPTION_BOOL:
        if (!parse_bool(text, &flag, error)) {
            return false;
        }
        *number = flag;
        return true;
    default:
        return true;
    }
}

/* A text that names a file beside the config is a path from there, like any other. */
static char *value_of(const strategy *self, uint32_t index, const char *text) {
    const char *folder = self->section->folder;
    char *path = path_join(folder, text);
    if (self->info.options[index].type != SBENCH_OPTION_TEXT || !path_is_regular(path) ||
        path_same(folder, ".")) {
        mem_replace(&path, text);
    }
    return path;
}

uint32_t options_find(const plugin_info *info, const char *key) {
    uint32_t i = 0;
    while (i < info->option_count && strcasecmp(info->options[i].name, key) != 0) {
        i++;
    }
    return i;
}

static bool apply_option(strategy *self, const plugin_option *given, errmsg *error) {
    const uint32_t index = options_find(&self->info, given->key);
    if (index < self->info.option_count) {
        AUTO_FREE char *value = value_of(self, index, given->value);
        return set_option(self, index, value, error) || FAIL_WITHIN(error, "option %s", given->key);
    }
    suggestion nearest = {.typed = given->key};
    for (uint32_t i = 0; i < self->info.option_count; i++) {
        suggestion_offer(&nearest, self->info.options[i].name);
    }
    const char *name = self->plugin_name ? self->plugin_name : self->label;
    error_set(error, "%s has no option \"%s\"", name, given->key);
    suggestion_append(&nearest, error);
    if (nearest.best && !suggestion_is_close(&nearest)) {
        error_set(error, "%s; the nearest is \"%s\"", error->text, nearest.best);
    }
    return false;
}

bool options_resolve(strategy *self, errmsg *error) {
    self->options.option_count = self->info.option_count;
    for (uint32_t i = 0; i < self->info.option_count; i++) {
        if (!set_option(self, i, self->info.options[i].default_value, error)) {
            return FAIL_WITHIN(error, "%s: the default of its option %s", self->source,
                               self->info.options[i].name);
        }
    }
    for (EACH(given, self->section->options, self->section->option_count)) {
        if (!apply_option(self, given, error)) {
            return FAIL_WITHIN(error, "%s", given->origin);
        }
    }
    return true;
}

void options_add_word(buffer *command, const char *name, const char *value) {
    if (value) {
        text_add_word(command, name);
        text_add_word(command, value);
    }
}
