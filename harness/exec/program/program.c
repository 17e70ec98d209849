#include "exec/program/program.h"

#include "base/text.h"
#include "exec/backend/options.h"
#include "exec/backend/runner.h"

#include <stdio.h>
#include <string.h>

enum { MAKES, FIRST, DISTINCT, UNIQUE, MINIMAL, HOLE_RULE };
enum { MAKES_EITHER, MAKES_GRIDS, MAKES_PUZZLES };

/* A generating program cannot declare its claims, so these options state them. */
/* clang-format off */
static const option_info claim_options[] = {
    [MAKES] = {SBENCH_OPTION_CHOICE, 0, 0, "makes", "auto", "full grids or puzzles; auto goes by the first board", "auto|grids|puzzles"},
    [FIRST] = {SBENCH_OPTION_INT, 0, MAX_SIDE, "first", "0", "the top-left digit of every board; 0 for any", ""},
    [DISTINCT] = {SBENCH_OPTION_BOOL, 0, 0, "distinct", "yes", "no board twice in one run", ""},
    [UNIQUE] = {SBENCH_OPTION_BOOL, 0, 0, "unique", "no", "every puzzle has one solution", ""},
    [MINIMAL] = {SBENCH_OPTION_BOOL, 0, 0, "minimal", "no", "and no spare clue", ""},
    [HOLE_RULE] = {SBENCH_OPTION_BOOL, 0, 0, "hole_rule", "no", "30 to 60 holes, two in every box, never the top-left cell", ""},
};
/* clang-format on */

sbench_instance program_claims(const strategy *self, geometry shape, const uint8_t *first_board) {
    const int64_t *value = self->options.option_numbers;
    const bool rule = value[HOLE_RULE];
    const bool looks_full = first_board && !rule && !memchr(first_board, 0, shape.cells);
    const bool full = value[MAKES] == MAKES_EITHER ? looks_full : value[MAKES] == MAKES_GRIDS;
    return (sbench_instance){
        .claims = (full ? SBENCH_CLAIM_FULL : 0) | (value[DISTINCT] ? SBENCH_CLAIM_DISTINCT : 0) |
                  (value[UNIQUE] ? SBENCH_CLAIM_UNIQUE : 0) |
                  (value[MINIMAL] ? SBENCH_CLAIM_MINIMAL : 0) |
                  (rule ? SBENCH_CLAIM_FIRST_GIVEN : 0),
        .first_cell = (uint32_t)value[FIRST],
        .min_holes = rule ? 30 : 0,
        .max_holes = rule ? 60 : 0,
        .min_box_holes = rule ? 2 : 0,
    };
}

static bool open_program(strategy *self, const settings *run, errmsg *error) {
    (void)run;
    invocation *how = self->state = mem_alloc(1, sizeof *how);
    const bool ok = invocation_parse(how, self->section, error);
    /* The classic exercise leaves open what a program does with an unsolvable puzzle. */
    self->traits =
        (strategy_traits){.has_startup = true,
                          .shows_startup = !self->generates || invocation_has(how, "{count}"),
                          .has_files = how->files.count > 0,
                          .counts_only = true,
                          .needs_solvable = how->layout == LAYOUT_COURSE};
    self->source = mem_text(self->section->command);
    self->sha256 = how->sha256;
    self->info.generates = self->generates;
    self->info.option_count = self->generates ? COUNT_OF(claim_options) : 0;
    memcpy(self->info.options, claim_options, sizeof claim_options);
    snprintf(self->info.description, sizeof self->info.description, "A program");
    return ok;
}

static void close_program(strategy *self) {
    invocation_free(self->state);
    free(self->state);
}

static void add_words(const strategy *self, buffer *prefix, buffer *words) {
    const invocation *how = self->state;
    if (!invocation_uses_files(how)) { /* It may open files of its own in its folder. */
        buffer_text(prefix, "env -C");
        text_add_word(prefix, how->folder);
    }
    AUTO(buffer) command = {0};
    for (size_t i = 0; i < how->words.count; i++) {
        text_add_word(&command, how->words.items[i]);
    }
    text_add_word(words, *self->label == '-' ? "program" : self->label);
    options_add_word(words, "--command", command.data);
    options_add_word(words, "--layout", self->section->layout);
    options_add_word(words, "--output", self->section->output);
}

const backend program_backend = {
    .source_kind = "command",
    .open = open_program,
    .close = close_program,
    .relink = program_relink,
    .add_words = add_words,
    .now = runner_real_time,
    .runner = &program_runner_ops,
    .files = &program_file_ops,
};
