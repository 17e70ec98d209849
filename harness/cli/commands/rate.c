#include "cli/commands/commands.h"
#include "cli/console.h"
#include "cli/puzzle_input.h"
#include "common/difficulty.h"

enum { PIECE = 32 << 10 }; /* bytes written at once */

typedef struct rating {
    geometry shape;
    rater *rater;
    buffer text;
} rating;

static bool print_batch(void *context, const solved *batch, errmsg *error) {
    rating *self = context;
    AUTO_FREE difficulty *ratings = mem_alloc(batch->count, sizeof *ratings);
    rater_rate(self->rater, batch->puzzles, batch->count, ratings);
    buffer *text = &self->text;
    for (size_t i = 0; i < batch->count; i++) {
        const uint8_t *puzzle = batch->puzzles + i * self->shape.cells;
        if (batch->counts[i] == 1) {
            buffer_text(text, difficulty_names[ratings[i]]);
        } else {
            buffer_text(text, batch->counts[i] ? "multiple" : "unsolvable");
        }
        buffer_char(text, ' ');
        board_to_text(self->shape, puzzle, buffer_reserve(text, self->shape.cells + 1));
        buffer_commit(text, self->shape.cells);
        buffer_char(text, '\n');
        if (text->length >= PIECE && !console_write(text, error)) {
            return false;
        }
    }
    return console_write(text, error);
}

static int rate(const arguments *args) {
    errmsg error;
    AUTO_READER *source = puzzle_input_open(args, &error);
    if (!source) {
        return console_fail(&error);
    }
    const geometry shape = reader_shape(source);
    if (shape.pencilmarks) {
        error_set(&error,
                  "%s holds pencilmark puzzles, and rate has classes only for puzzles of "
                  "givens; sbench check counts their solutions",
                  reader_name(source));
        return console_fail(&error);
    }
    rating job = {shape, rater_open(shape.box_width, shape.box_height), {0}};
    const solving order = {.source = source, .context = &job, .deliver = print_batch};
    const int code =
        job.rater ? puzzle_input_solve(args, order, 2) : console_fail(&(errmsg){"out of memory"});
    buffer_free(&job.text);
    rater_close(job.rater);
    return code;
}

const command rate_command = {
    .name = "rate",
    .usage = "[FILE]",
    .summary = "Say how hard each puzzle of a file is",
    .details =
        "Each line has a class and then the puzzle. The class is that of the hardest technique "
        "needed: simple (naked singles), easy (hidden singles), intermediate (pairs and "
        "locked candidates) or expert (guessing). A puzzle without exactly one solution is "
        "multiple or unsolvable.",
    .most_operands = 1,
    .options = SOLVING_OPTIONS,
    .run = rate,
};
