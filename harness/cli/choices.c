#include "cli/choices.h"

#include "base/path.h"
#include "base/text.h"
#include "cli/program_operand.h"
#include "config/config.h"
#include "config/keys.h"
#include "os/locate.h"
#include "os/machine.h"
#include "stream/pool.h"
#include "toolchain/compile.h"

#include <string.h>

/* Options that are short for a key of the same name. */
static bool set_keys(const arguments *args, uint64_t which, section *part, errmsg *error) {
    for (int id = 0; id < OPTION_IDS; id++) {
        const char *value = which >> id & 1 ? args_value(args, (option_id)id) : NULL;
        const char *name = args_option_name((option_id)id);
        if (value && !keys_set(part, name + 2, value, name, error)) {
            return FAIL(error, "--%s", error->text); /* the message starts with the key */
        }
    }
    return true;
}

bool choices_plan(const arguments *args, const char *config, plan *chosen, errmsg *error) {
    plan_init(chosen);
    AUTO_FREE char *path = config ? locate_config(config, error) : NULL;
    bool ok = !config || (path && config_load(chosen, path, error));
    const strings *overrides = &args->values[OPTION_SET];
    for (size_t i = 0; ok && i < overrides->count; i++) {
        ok = plan_override(chosen, overrides->items[i], error);
    }
    chosen->run.settings.skip_invalid |= args_value(args, OPTION_SKIP_INVALID) != NULL;
    return ok &&
           set_keys(args,
                    TAKES(SEED) | TAKES(TIME) | TAKES(TIMEOUT) | TAKES(LIMIT) | TAKES(THRESHOLD),
                    &chosen->run, error) &&
           plan_check(chosen, error);
}

static bool set_option(section *part, const char *assignment, errmsg *error) {
    const char *value = strchr(assignment, '=');
    if (!value || value == assignment) {
        return FAIL(error, "--option %s: write it as KEY=VALUE", assignment);
    }
    AUTO_FREE char *key = mem_format("option.%.*s", (int)(value - assignment), assignment);
    return keys_set(part, key, value + 1, "--option", error);
}

static void settle_what_it_is(const arguments *args, section *part) {
    const char *name = part->label;
    AUTO(buffer) word = {0};
    if (args_value(args, OPTION_SOURCE) || args_value(args, OPTION_COMMAND)) {
        return;
    }
    AUTO_FREE char *program = compile_takes(name) ? NULL : program_operand_command(name);
    if (compile_takes(name)) {
        text_add_word(&word, name);
        keys_set(part, "source", word.data, NULL, IGNORE_ERROR);
    } else if (program) {
        keys_set(part, "command", program, NULL, IGNORE_ERROR);
    }
}

section *choices_section(const arguments *args, plan *chosen, const char *name, section_kind kind) {
    const section_kind other = kind == SECTION_SOLVER ? SECTION_GENERATOR : SECTION_SOLVER;
    section *part = plan_find(chosen, kind, name);
    part = part ? part : plan_find(chosen, other, name);
    if (!part) {
        part = plan_add(chosen, kind, name, ".");
        settle_what_it_is(args, part);
    }
    return part;
}

bool choices_apply(const arguments *args, uint64_t which, const plan *chosen, section *part,
                   errmsg *error) {
    const uint64_t keys = TAKES(FUNCTION) | TAKES(FLAGS) | TAKES(SOURCE) | COMPILER_OPTIONS |
                          SOLVER_OPTIONS |
                          (args->command->options & TAKES(COMMAND) ? PROGRAM_OPTIONS : 0);
    const bool is_operand = !part->origin && !part->source && !args_value(args, OPTION_SOURCE) &&
                            !args_value(args, OPTION_COMMAND);
    bool ok = (!is_operand || program_operand_check(part->label, error)) &&
              set_keys(args, which & keys, part, error);
    part->sanitize |= args_value(args, OPTION_SANITIZE) != NULL;
    const strings *assignments =
        which & TAKES(OPTION) ? &args->values[OPTION_OPTION] : &(strings){0};
    for (size_t i = 0; ok && i < assignments->count; i++) {
        ok = set_option(part, assignments->items[i], error);
    }
    return ok && plan_check(chosen, error);
}

const section *choices_namesake(const plan *chosen, const section *part) {
    return part->kind == SECTION_SOLVER ? plan_find(chosen, SECTION_GENERATOR, part->label) : NULL;
}

strategy *choices_strategy(const arguments *args, plan *chosen, const char *name, section_kind kind,
                           bool any_kind, errmsg *error) {
    if (!choices_plan(args, args_value(args, OPTION_CONFIG), chosen, error)) {
        return NULL;
    }
    section *part = choices_section(args, chosen, name, kind);
    if (!choices_apply(args, UINT64_MAX, chosen, part, error)) {
        return NULL;
    }
    if (part->kind != kind && !any_kind) {
        error_set(error, "%s is a %s, not a %s", name, section_kind_name(part->kind),
                  section_kind_name(kind));
        return NULL;
    }
    return strategy_open(part, &chosen->run.settings, any_kind, error);
}

bool choices_shape(const arguments *args, const char *fallback, geometry *shape, errmsg *error) {
    const char *box = args_value(args, OPTION_BOX);
    return geometry_parse(box ? box : fallback ? fallback : "3x3", shape, error);
}

bool choices_layout(const arguments *args, layout *chosen, errmsg *error) {
    const char *name = args_value(args, OPTION_TO);
    return layout_parse(name ? name : "line", chosen, error) || FAIL_WITHIN(error, "--to");
}

bool choices_threads(const arguments *args, unsigned *threads, errmsg *error) {
    uint64_t count = machine_cores();
    const bool ok = args_number(args, OPTION_THREADS, 1, POOL_MAX_WORKERS, &count, error);
    *threads = (unsigned)count;
    return ok;
}

char *choices_command_again(const arguments *args, uint64_t left_out) {
    buffer shell = {0};
    AUTO_FREE char *here = path_absolute(".");
    const char *plugins = getenv("SBENCH_PLUGIN_PATH");
    buffer_text(&shell, "env -C"); /* its paths, and the labels made of them, stay as typed */
    text_add_word(&shell, here);
    if (plugins) {
        AUTO_FREE char *setting = mem_format("SBENCH_PLUGIN_PATH=%s", plugins);
        text_add_word(&shell, setting);
    }
    AUTO_FREE char *program = locate_sbench();
    text_add_word(&shell, program);
    text_add_word(&shell, args->command->name);
    for (size_t i = 0; i < args->operands.count; i++) {
        text_add_word(&shell, args->operands.items[i]);
    }
    AUTO(strings) words = args_words(args, ~left_out);
    for (size_t i = 0; i < words.count; i++) {
        text_add_word(&shell, words.items[i]);
    }
    return buffer_take(&shell);
}
