#include "base/parse.h"
#include "cli/commands/commands.h"
#include "cli/console.h"
#include "cli/puzzle_input.h"
#include "common/difficulty.h"
#include "result/json.h"
#include "sudoku/board_set.h"

#define MOST_PUZZLES 30000000U /* remembering them takes about 1 GB */

/* The first three are also the number of solutions. */
enum { UNSOLVABLE, UNIQUE, MULTIPLE, REPEATED, CLASSES };
static const char *const class_names[CLASSES] = {"unsolvable", "unique", "multiple", "repeated"};

typedef struct summary {
    geometry shape;
    board_set seen;
    uint64_t counts[CLASSES];
    uint64_t first_lines[CLASSES];
    rater *rater;
    uint64_t difficulties[DIFFICULTY_COUNT]; /* of the unique puzzles */
    uint64_t clues;
    uint32_t min_clues;
    uint32_t max_clues;
} summary;

static void count_as(summary *self, uint64_t class, uint64_t line) {
    if (self->counts[class]++ == 0) {
        self->first_lines[class] = line;
    }
}

static bool add_batch(void *context, const solved *batch, errmsg *error) {
    summary *self = context;
    if (self->seen.count + batch->count > MOST_PUZZLES) {
        return FAIL(error, "check takes at most %u puzzles; split the file", MOST_PUZZLES);
    }
    AUTO_FREE difficulty *ratings = mem_alloc(batch->count, sizeof *ratings);
    const size_t size = geometry_puzzle_size(self->shape);
    if (!self->shape.pencilmarks) {
        rater_rate(self->rater, batch->puzzles, batch->count, ratings);
    }
    for (size_t i = 0; i < batch->count; i++) {
        const uint8_t *puzzle = batch->puzzles + i * size;
        if (i + BOARD_SET_LOOK_AHEAD < batch->count) {
            board_set_prefetch(&self->seen, self->shape, puzzle + BOARD_SET_LOOK_AHEAD * size);
        }
        const uint32_t clues = board_clues(self->shape, puzzle);
        count_as(self, LESSER(batch->counts[i], MULTIPLE), batch->lines[i]);
        if (board_set_add(&self->seen, self->shape, puzzle)) {
            count_as(self, REPEATED, batch->lines[i]);
        }
        self->difficulties[ratings[i]] += batch->counts[i] == UNIQUE;
        self->clues += clues;
        self->min_clues = LESSER(self->min_clues, clues);
        self->max_clues = GREATER(self->max_clues, clues);
    }
    return true;
}

static double mean_clues(const summary *self) {
    return (double)self->clues / (double)self->seen.count;
}

static void write_difficulties(const summary *self, buffer *out) {
    for (size_t i = 0; i < DIFFICULTY_COUNT; i++) {
        buffer_format(out, "%s%ju %s", i ? ", " : "difficulty: ", (uintmax_t)self->difficulties[i],
                      difficulty_names[i]);
    }
    buffer_char(out, '\n');
}

static void write_text(const summary *self, buffer *out) {
    static const int order[] = {UNIQUE, MULTIPLE, UNSOLVABLE, REPEATED};
    const geometry shape = self->shape;
    buffer_format(out, "puzzles:    %zu\nsize:       %ux%u, in boxes of %ux%u%s\n",
                  self->seen.count, shape.side, shape.side, shape.box_width, shape.box_height,
                  shape.pencilmarks ? ", with pencilmarks" : "");
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        const int class = order[i];
        const size_t start = out->length;
        buffer_format(out, "%s:", class_names[class]);
        buffer_repeat(out, ' ', 12 - (out->length - start));
        buffer_format(out, "%ju", (uintmax_t)self->counts[class]);
        if (class != UNIQUE && self->counts[class]) {
            buffer_format(out, " (the first at line %ju)", (uintmax_t)self->first_lines[class]);
        }
        buffer_char(out, '\n');
    }
    buffer_format(out, "clues:      %u to %u, mean %.1f", self->min_clues, self->max_clues,
                  mean_clues(self));
    if (shape.pencilmarks) {
        buffer_text(out, " (candidates ruled out)\n");
        return;
    }
    buffer_format(out, "\nholes:      %u to %u\n", shape.cells - self->max_clues,
                  shape.cells - self->min_clues);
    if (self->counts[UNIQUE]) {
        write_difficulties(self, out);
    }
}

static void write_json(const summary *self, buffer *out) {
    json_t *all = json_pack("{sI si}", "puzzles", (json_int_t)self->seen.count, "side",
                            (int)self->shape.side);
    for (int class = 0; class < CLASSES; class ++) {
        json_object_set_new(all, class_names[class], json_integer((json_int_t)self->counts[class]));
    }
    json_object_set_new(all, "clues",
                        json_pack("{si si so}", "min", (int)self->min_clues, "max",
                                  (int)self->max_clues, "mean", json_of_real(mean_clues(self))));
    if (self->shape.pencilmarks) {
        json_object_set_new(all, "pencilmarks", json_true());
        json_print(all, out);
        return;
    }
    json_t *mix = json_object();
    for (size_t i = 0; i < DIFFICULTY_COUNT; i++) {
        json_object_set_new(mix, difficulty_names[i],
                            json_integer((json_int_t)self->difficulties[i]));
    }
    json_object_set_new(all, "difficulty", mix);
    json_print(all, out);
}

static int check(const arguments *args) {
    errmsg error;
    const char *format = args_value(args, OPTION_FORMAT);
    int64_t as_json = 0;
    const bool ok = !format || parse_choice(format, "text|json", &as_json, &error) ||
                    FAIL_WITHIN(&error, "--format");
    AUTO_READER *source = ok ? puzzle_input_open(args, &error) : NULL;
    if (!source) {
        return console_fail(&error);
    }
    summary found = {.shape = reader_shape(source), .min_clues = UINT32_MAX};
    found.rater = rater_open(found.shape.box_width, found.shape.box_height);
    const solving order = {.source = source, .context = &found, .deliver = add_batch};
    int code =
        found.rater ? puzzle_input_solve(args, order, 2) : console_fail(&(errmsg){"out of memory"});
    if (code == EXIT_FINE) {
        buffer text = {0};
        (as_json ? write_json : write_text)(&found, &text);
        code = console_print(&text);
    }
    rater_close(found.rater);
    board_set_free(&found.seen);
    return code;
}

const command check_command = {
    .name = "check",
    .usage = "[FILE]",
    .summary = "Summarise a puzzle file: solutions, repeats, clues and difficulty",
    .details = "It counts the puzzles with one solution, with several and with none, and rates "
               "the first kind as sbench rate does.",
    .most_operands = 1,
    .options = SOLVING_OPTIONS | TAKES(FORMAT),
    .meanings = {[OPTION_FORMAT] = "text or json"},
    .run = check,
};
