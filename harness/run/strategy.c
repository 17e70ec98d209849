#include "run/strategy.h"

#include "base/parse.h"
#include "base/path.h"
#include "base/text.h"
#include "os/locate.h"
#include "run/channel.h"
#include "run/program.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

static const char *plugin_name(const section *part) {
    return part->plugin ? part->plugin : part->label;
}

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

/* Its index, or the number of options. */
static uint32_t find_option(const plugin_info *info, const char *key) {
    uint32_t i = 0;
    while (i < info->option_count && strcasecmp(info->options[i].name, key) != 0) {
        i++;
    }
    return i;
}

static bool apply_option(strategy *self, const plugin_option *given, errmsg *error) {
    const uint32_t index = find_option(&self->info, given->key);
    if (index < self->info.option_count) {
        char *value = value_of(self, index, given->value);
        const bool ok = set_option(self, index, value, error);
        free(value);
        return ok || FAIL_WITHIN(error, "option %s", given->key);
    }
    suggestion nearest = {.typed = given->key};
    for (uint32_t i = 0; i < self->info.option_count; i++) {
        suggestion_offer(&nearest, self->info.options[i].name);
    }
    const char *name = plugin_name(self->section);
    error_set(error, "%s has no option \"%s\"", name, given->key);
    suggestion_append(&nearest, error);
    if (nearest.best && !suggestion_is_close(&nearest)) {
        error_set(error, "%s; the nearest is \"%s\"", error->text, nearest.best);
    }
    return false;
}

static bool resolve_options(strategy *self, errmsg *error) {
    self->options.option_count = self->info.option_count;
    for (uint32_t i = 0; i < self->info.option_count; i++) {
        if (!set_option(self, i, self->info.options[i].default_value, error)) {
            return FAIL_WITHIN(error, "%s: the default of its option %s", self->path,
                               self->info.options[i].name);
        }
    }
    for (size_t i = 0; i < self->section->option_count; i++) {
        const plugin_option *given = &self->section->options[i];
        if (!apply_option(self, given, error)) {
            return FAIL_WITHIN(error, "%s", given->origin);
        }
    }
    return true;
}

/* Constructors can crash, so even the descriptor is read by a worker. */
static bool read_descriptor(strategy *self, const settings *run, errmsg *error) {
    const channel_spec spec = {
        .library = &self->library,
        .function = self->section->function,
        .flags = (uint32_t)self->section->flags,
        .memory = run->memory,
        .patience_ns = GREATER(run->timeout_ns, 1),
        .input_fd = -1,
        .output_fd = -1,
    };
    channel *line = mem_alloc(1, sizeof *line);
    outcome loaded = {0};
    channel_open(line, &spec, &loaded);
    if (loaded.kind == OUTCOME_DONE) {
        self->info = line->answer.plugin;
    } else if (loaded.kind == OUTCOME_CRASHED) {
        self->broken = mem_text(loaded.reason.text);
    }
    channel_close(line);
    free(line);
    return loaded.kind == OUTCOME_DONE || self->broken ||
           FAIL(error, "%s: %s", self->path, loaded.reason.text);
}

static bool load(strategy *self, const settings *run, bool any_kind, errmsg *error) {
    const section *part = self->section;
    if (part->command) {
        program_describe(self->generates, &self->info);
        return invocation_parse(&self->invocation, part, error);
    }
    self->path = locate_plugin(plugin_name(part), part->folder, error);
    if (!self->path || !library_read(&self->library, self->path, error)) {
        return false;
    }
    if (part->libraries) {
        mem_replace(&self->library.search_path, part->libraries);
    }
    if (!read_descriptor(self, run, error)) {
        return false;
    }
    if (!self->broken && (self->info.generates != 0) != self->generates) {
        self->generates = !self->generates;
        return any_kind ||
               FAIL(error, "%s is a %s, not a %s", plugin_name(part),
                    self->generates ? "generator" : "solver", section_kind_name(part->kind));
    }
    return true;
}

strategy *strategy_open(const section *part, const settings *run, bool any_kind, errmsg *error) {
    strategy *self = mem_alloc(1, sizeof *self);
    self->section = self->task = part;
    self->label = part->label;
    self->generates = part->kind == SECTION_GENERATOR;
    if (!(load(self, run, any_kind, error) || section_blame(part, error)) ||
        (!self->broken && !resolve_options(self, error))) {
        strategy_free(self);
        return NULL;
    }
    return self;
}

void strategy_free(strategy *self) {
    if (self) {
        library_free(&self->library);
        invocation_free(&self->invocation);
        free(self->path);
        free(self->broken);
        free(self);
    }
}

bool strategy_counts_only(const strategy *self) {
    return self->section->function || strategy_is_program(self);
}

static void add_option(buffer *command, const char *name, const char *value) {
    if (value) {
        text_add_word(command, name);
        text_add_word(command, value);
    }
}

static void add_program(const strategy *self, buffer *command) {
    buffer words = {0};
    for (size_t i = 0; i < self->invocation.words.count; i++) {
        text_add_word(&words, self->invocation.words.items[i]);
    }
    text_add_word(command, *self->label == '-' ? "program" : self->label);
    add_option(command, "--command", words.data);
    add_option(command, "--layout", self->section->layout);
    add_option(command, "--output", self->section->output);
    buffer_free(&words);
}

void strategy_add_words(const strategy *self, buffer *command) {
    const section *part = self->section;
    if (strategy_is_program(self)) {
        add_program(self, command);
        return;
    }
    const bool by_path = locate_is_path(plugin_name(part)) || getenv("SBENCH_PLUGIN_PATH");
    text_add_word(command, by_path ? self->path : plugin_name(part));
    add_option(command, "--function", part->function);
    if (part->flags) {
        buffer_format(command, " --flags %ju", (uintmax_t)part->flags);
    }
    for (size_t i = 0; i < part->option_count; i++) {
        const uint32_t index = find_option(&self->info, part->options[i].key);
        const char *value = index < self->options.option_count ? self->options.option_texts[index]
                                                               : part->options[i].value;
        char *pair = mem_format("%s=%s", part->options[i].key, value);
        add_option(command, "--option", pair);
        free(pair);
    }
}

void strategy_describe(const strategy *self, result_strategy *description) {
    const section *part = self->section;
    *description = (result_strategy){
        .kind = self->generates ? KIND_GENERATOR : KIND_SOLVER,
        .label = mem_text(self->label),
        .plugin = part->command ? NULL : mem_text(plugin_name(part)),
        .flags = part->flags,
        .sha256 = mem_text(part->command ? self->invocation.sha256.hex : self->library.sha256.hex),
    };
    mem_replace(&description->command, part->command);
    mem_replace(&description->layout, part->layout);
    mem_replace(&description->output, part->output);
    mem_replace(&description->function, part->function);
    mem_replace(&description->compiler, self->library.compiler);
    for (uint32_t i = 0; i < self->options.option_count; i++) {
        *APPEND(description->options, description->option_count) = (named_text){
            mem_text(self->info.options[i].name), mem_text(self->options.option_texts[i])};
    }
}
