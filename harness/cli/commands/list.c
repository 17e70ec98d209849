#include "cli/choices.h"
#include "cli/commands/commands.h"
#include "cli/console.h"
#include "exec/backend/pencilmarks.h"
#include "os/locate.h"
#include "report/text/terminal.h"

static void print_option(const option_info *option, const terminal *to) {
    AUTO(buffer) line = {0};
    buffer_format(&line, "%s = %s", option->name, option->default_value);
    if (option->type == SBENCH_OPTION_INT) {
        buffer_format(&line, " (%jd to %jd)", (intmax_t)option->min, (intmax_t)option->max);
    } else if (option->type != SBENCH_OPTION_TEXT) {
        buffer_format(&line, " (%s)",
                      option->type == SBENCH_OPTION_BOOL ? "yes|no" : option->choices);
    }
    terminal_wrap(to, 4, 2, TINT_NONE, line.data);
    if (option->help[0]) {
        terminal_wrap(to, 8, 0, TINT_DIM, option->help);
    }
}

static void print_details(const strategy *subject, const terminal *to) {
    AUTO(buffer) line = {0};
    for (uint32_t i = 0; i < subject->info.counter_count; i++) {
        buffer_format(&line, "%s %s", i ? "," : "counters:", subject->info.counters[i]);
    }
    if (line.length) {
        terminal_wrap(to, 2, 2, TINT_NONE, line.data);
    }
    buffer_format(to->out, "  %s: ", subject->backend->source_kind);
    terminal_line(to, 0, TINT_NONE, subject->source);
}

static int print_strategy(const strategy *subject, bool details, const terminal *to) {
    const plugin_info *info = &subject->info;
    terminal_text(to, TINT_BOLD, subject->label);
    if (subject->broken) {
        buffer_text(to->out, ": crashed\n");
        terminal_wrap(to, 2, 0, TINT_BAD, subject->broken);
        return EXIT_WRONG;
    }
    const uint32_t least = GREATER(info->min_side, MIN_SIDE);
    const uint32_t most = info->max_side ? LESSER(info->max_side, MAX_SIDE) : MAX_SIDE;
    buffer_format(to->out, ": %s, %ux%u", subject->generates ? "generator" : "solver", least,
                  least);
    if (most != least) {
        buffer_format(to->out, " to %ux%u", most, most);
    }
    buffer_text(to->out, strategy_takes_pencilmarks(subject) ? ", pencilmarks" : "");
    buffer_char(to->out, '\n');
    if (info->description[0]) {
        terminal_wrap(to, 2, 0, TINT_NONE, info->description);
    }
    for (uint32_t i = 0; i < info->option_count; i++) {
        print_option(&info->options[i], to);
    }
    if (details) {
        print_details(subject, to);
    }
    return EXIT_FINE;
}

/* Solvers, then generators. A file that is no plugin gets a warning, and the list goes on. */
static void list_all(const terminal *to) {
    AUTO(plan) chosen = {0};
    plan_init(&chosen);
    AUTO(strings) names = locate_plugin_names();
    AUTO(buffer) generators = {0};
    for (size_t i = 0; i < names.count; i++) {
        errmsg error;
        const section *part = plan_add(&chosen, SECTION_SOLVER, names.items[i], ".");
        AUTO_STRATEGY *subject = strategy_open(part, &chosen.run.settings, true, &error);
        if (!subject) {
            console_fail(&error);
            continue;
        }
        const terminal group = {subject->generates ? &generators : to->out, to->colour};
        buffer_text(group.out, group.out->length ? "\n" : "");
        print_strategy(subject, false, &group);
    }
    buffer_join(to->out, generators.length ? "\n" : "", buffer_string(&generators));
}

/* A section that does not load gets an error message, and the list goes on. */
static int list_section(const plan *chosen, const section *part, const terminal *to) {
    errmsg error;
    AUTO_STRATEGY *subject = strategy_open(part, &chosen->run.settings, false, &error);
    buffer_text(to->out, subject && to->out->length ? "\n" : "");
    return subject ? print_strategy(subject, true, to) : console_fail(&error);
}

static int list_config(const arguments *args, const terminal *to) {
    errmsg error;
    AUTO(plan) chosen = {0};
    const bool loaded = choices_plan(args, args_value(args, OPTION_CONFIG), &chosen, &error);
    int code = loaded ? EXIT_FINE : console_fail(&error);
    for (size_t i = 0; loaded && i < chosen.section_count; i++) {
        if (section_is_strategy(chosen.sections[i])) {
            code = exit_worse(code, list_section(&chosen, chosen.sections[i], to));
        }
    }
    return code;
}

static int list_one(const arguments *args, const terminal *to) {
    errmsg error;
    AUTO(plan) chosen = {0};
    AUTO_STRATEGY *subject =
        choices_strategy(args, &chosen, args->operands.items[0], SECTION_SOLVER, true, &error);
    const int code = subject ? print_strategy(subject, true, to) : console_fail(&error);
    const section *namesake = subject ? choices_namesake(&chosen, subject->section) : NULL;
    return namesake ? exit_worse(code, list_section(&chosen, namesake, to)) : code;
}

static int list(const arguments *args) {
    buffer text = {0};
    const terminal to = {&text, console_has_colour()};
    int code = EXIT_FINE;
    if (args->operands.count) {
        code = list_one(args, &to);
    } else if (args_value(args, OPTION_CONFIG)) {
        code = list_config(args, &to);
    } else {
        list_all(&to);
    }
    return exit_worse(code, console_print(&text));
}

const command list_command = {
    .name = "list",
    .usage = "[STRATEGY]",
    .summary = "Show the plugins and their options",
    .details = "Plugins are found in SBENCH_PLUGIN_PATH, then beside the program.",
    .most_operands = 1,
    .options = STRATEGY_OPTIONS,
    .meanings = {[OPTION_CONFIG] = "show the solvers and generators of this config instead"},
    .run = list,
};
