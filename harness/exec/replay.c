#include "exec/replay.h"

#include "base/text.h"
#include "os/locate.h"

static void add_changed_settings(const settings *run, buffer *command) {
    AUTO(plan) defaults = {0};
    plan_init(&defaults);
    const settings *usual = &defaults.run.settings;
    if (run->limit != usual->limit) {
        buffer_format(command, " --limit %ju", (uintmax_t)run->limit);
    }
    if (run->timeout_ns != usual->timeout_ns) {
        buffer_format(command, " --timeout %.6fs", (double)run->timeout_ns / 1e9);
        while (text_ends(command->data, "0s") && command->data[command->length - 3] != '.') {
            buffer_cut(command, command->length - 2);
            buffer_char(command, 's');
        }
    }
    if (run->memory != usual->memory) {
        buffer_format(command, " --set run.memory=%juM", (uintmax_t)(run->memory >> 20));
    }
    if (run->max_output != usual->max_output) {
        buffer_format(command, " --set run.max_output=%juM", (uintmax_t)(run->max_output >> 20));
    }
    if (run->seed != usual->seed) {
        buffer_format(command, " --seed %ju", (uintmax_t)run->seed);
    }
}

char *replay_command(const strategy *solver, const settings *run, geometry shape,
                     const uint8_t *puzzles, size_t count) {
    buffer command = {0};
    AUTO(buffer) words = {0};
    const strings *environment = &solver->section->environment;
    buffer_text(&command, environment->count ? "env" : "");
    for (EACH(variable, environment->items, environment->count)) {
        text_add_word(&command, *variable);
    }
    AUTO(buffer) prefix = {0};
    solver->backend->add_words(solver, &prefix, &words);
    if (prefix.length) {
        buffer_join(&command, " ", prefix.data);
    }
    AUTO_FREE char *program = locate_sbench();
    text_add_word(&command, program);
    buffer_format(&command, " replay %s", words.data);
    buffer_text(&command, solver->section->solutions ? "" : " --solutions no");
    buffer_text(&command, solver->section->pencilmarks ? " --pencilmarks yes" : "");
    add_changed_settings(run, &command);
    geometry usual = {0};
    if (!geometry_for_side(shape.side, &usual) || usual.box_width != shape.box_width) {
        buffer_format(&command, " --box %ux%u", shape.box_width, shape.box_height);
    }
    buffer_text(&command, run->batch == 1 && count > 1 ? " --set run.batch=1" : "");
    for (size_t i = 0; i < count; i++) {
        char text[MAX_LINE + 1];
        board_to_text(shape, puzzles + i * geometry_puzzle_size(shape), text);
        text_add_word(&command, text);
    }
    return buffer_take(&command);
}
