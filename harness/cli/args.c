#include "cli/args.h"

#include "base/parse.h"
#include "base/text.h"
#include "report/text/terminal.h"

#include <string.h>

enum { HELP_COLUMN = 23 };

typedef struct option_row {
    const char *name;
    const char *value; /* NULL for a switch */
    const char *help;
} option_row;

static const option_row options[OPTION_IDS] = {
    [OPTION_CONFIG] = {"--config", "FILE", "the config that holds the labels and settings"},
    [OPTION_AGAINST] = {"--against", "BASELINE", "a folder made by sbench baseline, or git:REF"},
    [OPTION_DATASET] = {"--dataset", "FILE", "use these puzzles; may be repeated"},
    [OPTION_COUNT] = {"--count", "N", "how many to generate"},
    [OPTION_SOLVER] = {"--solver", "STRATEGY",
                       "the solver; by default the fastest that takes the size"},
    [OPTION_OPTION] = {"--option", "KEY=VALUE", "an option of the plugin; see sbench list"},
    [OPTION_FUNCTION] = {"--function", "NAME", "the C function of a library that is no plugin"},
    [OPTION_FLAGS] = {"--flags", "N", "the flags for that function"},
    [OPTION_COMMAND] = {"--command", "WORDS", "run this program; STRATEGY is then only its label"},
    [OPTION_OUTPUT] = {"--output", "FILE", "the file that the program writes"},
    [OPTION_TO] = {"--to", "LAYOUT", "write line (the default), course, course-tight, grid or csv"},
    [OPTION_LAYOUT] = {"--layout", "LAYOUT",
                       "settles an ambiguous file: line, course, grid, csv, hex or counts"},
    [OPTION_SKIP_INVALID] = {"--skip-invalid", NULL, "name damaged puzzles and go on without them"},
    [OPTION_BOX] = {"--box", "WxH", "the size of a box, such as 3x3 or 4x4"},
    [OPTION_THREADS] = {"--threads", "N", "cores to use; all by default"},
    [OPTION_FORMAT] = {"--format", "F",
                       "text, json, csv, markdown, html, svg, junit, gbench, github, bencher"},
    [OPTION_OUT] = {"--out", "DIR", "where to save; by default a new folder in ./reports"},
    [OPTION_ONLY] = {"--only", "GLOB", "only this strategy, dataset or strategy/dataset"},
    [OPTION_SEED] = {"--seed", "N", "the seed of all that is random"},
    [OPTION_TIME] = {"--time", "T", "the budget of each measurement, such as 2s"},
    [OPTION_TIMEOUT] = {"--timeout", "T", "the longest that one puzzle may take"},
    [OPTION_LIMIT] = {"--limit", "N", "count solutions up to N"},
    [OPTION_THRESHOLD] = {"--threshold", "P", "the smallest change to act on, such as 0.5%"},
    [OPTION_STRICT] = {"--strict", NULL, "exit with 4 if a comparison is inconclusive"},
    [OPTION_SET] = {"--set", "NAME=VALUE", "a key of the config, such as run.limit=2"},
    [OPTION_SHARD] = {"--shard", "I/N", "measure only part I of N; sbench merge joins the parts"},
    [OPTION_RESUME] = {"--resume", "DIR", "finish the interrupted run that was saving in DIR"},
    [OPTION_SCHEMA] = {"--schema", NULL, "print the JSON Schema of result.json instead"},
    [OPTION_QUIET] = {"--quiet", NULL, "no progress and no notes"},
    [OPTION_HELP] = {"--help", NULL, "this help"},
};

static bool takes(const command *chosen, int id) {
    return (chosen->options | TAKES(HELP)) >> id & 1;
}

static bool find_option(const command *chosen, const char *name, option_id *found, errmsg *error) {
    const char *full = strcmp(name, "-h") == 0   ? "--help"
                       : strcmp(name, "-q") == 0 ? "--quiet"
                                                 : name;
    suggestion nearest = {.typed = full};
    for (int id = 0; id < OPTION_IDS; id++) {
        if (takes(chosen, id)) {
            if (strcmp(options[id].name, full) == 0) {
                *found = (option_id)id;
                return true;
            }
            suggestion_offer(&nearest, options[id].name);
        }
    }
    error_set(error, "%s has no option %s", chosen->name, name);
    suggestion_append(&nearest, error);
    if (!suggestion_is_close(&nearest)) {
        error_set(error, "%s; see sbench %s --help", error->text, chosen->name);
    }
    return false;
}

/* Moves *word on if the option's value is the next word. */
static bool take_option(arguments *self, char *const **word, errmsg *error) {
    const char *attached = strchr(**word, '=');
    char *name = mem_slice(**word, strcspn(**word, "="));
    option_id id = OPTION_HELP;
    const bool known = find_option(self->command, name, &id, error);
    free(name);
    if (!known) {
        return false;
    }
    const option_row *row = &options[id];
    if (!row->value) {
        strings_add(&self->values[id], "");
        return !attached || FAIL(error, "%s takes no value", row->name);
    }
    const char *value = attached ? attached + 1 : *++*word;
    if (!value || !*value || (!attached && text_starts(value, "--"))) {
        return FAIL(error, "%s needs a value: %s %s", row->name, row->name, row->value);
    }
    strings_add(&self->values[id], value);
    return true;
}

bool args_parse(arguments *self, const command *chosen, char *const *words, errmsg *error) {
    *self = (arguments){.command = chosen};
    bool only_operands = false;
    for (char *const *word = words; *word; word++) {
        if (only_operands || (*word)[0] != '-' || (*word)[1] == '\0') {
            strings_add(&self->operands, *word);
        } else if (strcmp(*word, "--") == 0) {
            only_operands = true;
        } else if (!take_option(self, &word, error)) {
            return false;
        }
    }
    if (args_value(self, OPTION_HELP)) {
        return true;
    }
    if (self->operands.count > chosen->most_operands) {
        return FAIL(error, "unexpected argument \"%s\"; usage: sbench %s %s",
                    self->operands.items[chosen->most_operands], chosen->name, chosen->usage);
    }
    return self->operands.count >= chosen->least_operands || args_value(self, OPTION_RESUME) ||
           args_value(self, OPTION_SCHEMA) ||
           FAIL(error, "an argument is missing; usage: sbench %s %s", chosen->name, chosen->usage);
}

void args_free(arguments *self) {
    strings_free(&self->operands);
    for (int id = 0; id < OPTION_IDS; id++) {
        strings_free(&self->values[id]);
    }
}

const char *args_value(const arguments *self, option_id id) {
    const strings *values = &self->values[id];
    return values->count ? values->items[values->count - 1] : NULL;
}

const char *args_option_name(option_id id) {
    return options[id].name;
}

bool args_number(const arguments *self, option_id id, uint64_t min, uint64_t max, uint64_t *value,
                 errmsg *error) {
    const char *text = args_value(self, id);
    return !text || parse_unsigned(text, min, max, value, error) ||
           FAIL_WITHIN(error, "%s", options[id].name);
}

strings args_words(const arguments *self, uint64_t which) {
    strings words = {0};
    for (int id = 0; id < OPTION_IDS; id++) {
        for (size_t i = 0; which >> id & 1 && i < self->values[id].count; i++) {
            strings_add(&words, options[id].name);
            if (options[id].value) {
                strings_add(&words, self->values[id].items[i]);
            }
        }
    }
    return words;
}

void args_help(const command *chosen, buffer *out) {
    const terminal to = {out, false};
    buffer_format(out, "usage: sbench %s %s\n\n", chosen->name, chosen->usage);
    char *about = mem_format("%s. %s", chosen->summary, chosen->details ? chosen->details : "");
    terminal_wrap(&to, 0, 0, TINT_NONE, about);
    free(about);
    buffer_text(out, "\noptions:\n");
    for (int id = 0; id < OPTION_IDS; id++) {
        const option_row *row = &options[id];
        if (takes(chosen, id)) {
            buffer help = {0};
            terminal_wrap(&(terminal){&help, false}, HELP_COLUMN, 0, TINT_NONE,
                          chosen->meanings[id] ? chosen->meanings[id] : row->help);
            buffer_format(out, "  %s %-*s %s", row->name, HELP_COLUMN - 4 - (int)strlen(row->name),
                          row->value ? row->value : "", help.data + HELP_COLUMN);
            buffer_free(&help);
        }
    }
}
