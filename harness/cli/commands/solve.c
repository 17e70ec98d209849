#include "cli/commands/commands.h"
#include "cli/console.h"
#include "cli/puzzle_input.h"

static bool print_solutions(void *context, const solved *batch, errmsg *error) {
    writer *output = context;
    for (size_t start = 0, end = 0; start < batch->count; start = ++end) {
        while (end < batch->count && batch->counts[end]) {
            end++;
        }
        writer_boards(output, batch->grids + start * output->shape.cells, end - start);
        if (end < batch->count) {
            writer_word(output, "unsolvable");
        }
    }
    return console_write(&output->text, error);
}

static bool print_counts(void *context, const solved *batch, errmsg *error) {
    buffer *text = &((writer *)context)->text;
    for (size_t i = 0; i < batch->count; i++) {
        if (batch->counts[i] < 10) { /* nearly always, and printf costs more than the solving */
            buffer_add(text, (char[]){(char)('0' + batch->counts[i]), '\n'}, 2);
        } else {
            buffer_format(text, "%ju\n", (uintmax_t)batch->counts[i]);
        }
    }
    return console_write(text, error);
}

static int solve(const arguments *args) {
    errmsg error;
    AUTO(writer) output = {0};
    uint64_t limit = 1;
    const bool counting = args_value(args, OPTION_COUNT);
    const bool ok = args_number(args, OPTION_COUNT, 1, PLAN_MAX_LIMIT, &limit, &error) &&
                    choices_layout(args, &output.layout, &error) &&
                    (!counting || !args_value(args, OPTION_TO) ||
                     FAIL(&error, "--count prints numbers, so --to does not go with it"));
    AUTO_READER *source = ok ? puzzle_input_open(args, &error) : NULL;
    if (!source) {
        return console_fail(&error);
    }
    output.shape = geometry_of_grids(reader_shape(source));
    const solving order = {
        .source = source, .context = &output, .deliver = counting ? print_counts : print_solutions};
    return puzzle_input_solve(args, order, limit);
}

const command solve_command = {
    .name = "solve",
    .usage = "[FILE]",
    .summary = "Print a solution for each puzzle, or \"unsolvable\"",
    .details = "Without FILE it reads standard input. Answers come in the order of the puzzles.",
    .most_operands = 1,
    .options = SOLVING_OPTIONS | TAKES(COUNT) | TAKES(TO),
    .meanings = {[OPTION_COUNT] = "print the number of solutions, up to N"},
    .run = solve,
};
