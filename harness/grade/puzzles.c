#include "grade/puzzles.h"

#include "stream/solving.h"
#include "sudoku/writer.h"

typedef struct loading {
    grading *class;
    const char *name;
    writer input;
} loading;

static void note_warning(void *context, const char *message) {
    result_warn(context, "%s.", message);
}

static bool take_puzzles(void *context, const solved *batch, errmsg *error) {
    loading *self = context;
    const uint64_t *none = FIND(count, batch->counts, batch->count, !*count);
    if (none) {
        return FAIL(error,
                    "%s:%ju: this puzzle has no solution, so no program could pass; remove it",
                    self->name, (uintmax_t)batch->lines[none - batch->counts]);
    }
    writer_boards(&self->input, batch->puzzles, batch->count);
    self->class->puzzle_count += batch->count;
    return self->class->puzzle_count <= PUZZLES_MOST ||
           FAIL(error, "%s has more than the limit of %d puzzles", self->name, PUZZLES_MOST);
}

bool puzzles_load(grading *self, const char *path, errmsg *error) {
    const read_options options = {.warn = note_warning, .context = &self->result};
    AUTO_READER *source = reader_open(path, &options, error);
    if (!source) {
        return false;
    }
    const geometry shape = reader_shape(source);
    if (shape.side != 9) {
        return FAIL(error, "%s has %ux%u puzzles, but those of the exercise are 9x9",
                    reader_name(source), shape.side, shape.side);
    }
    AUTO(plan) scratch = {0};
    plan_init(&scratch);
    scratch.run.settings.timeout_ns = 0;
    const section *part = plan_add(&scratch, SECTION_SOLVER, solving_usual_solver(shape), ".");
    AUTO_STRATEGY *solver = strategy_open(part, &scratch.run.settings, false, error);
    if (!solver) {
        return false;
    }
    loading state = {self, reader_name(source), {.layout = LAYOUT_COURSE, .shape = shape}};
    outcome ended;
    solving_run(&(solving){solver, source, scratch.run.settings, self->cores, &state, take_puzzles},
                &ended);
    self->input = state.input.text;
    if (ended.kind != OUTCOME_DONE) {
        return FAIL(error, "%s", ended.reason.text);
    }
    buffer_cut(&self->input, self->input.length - !self->final_newline);
    return true;
}
