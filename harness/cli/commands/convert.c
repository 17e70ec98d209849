#include "cli/commands/commands.h"
#include "cli/console.h"
#include "cli/puzzle_input.h"

enum { CHUNK = 1024 };

static bool copy_puzzles(reader *source, writer *output, errmsg *error) {
    AUTO_FREE uint8_t *puzzles = mem_alloc(CHUNK, geometry_puzzle_size(output->shape));
    uint64_t lines[CHUNK];
    bool ok = true;
    for (uint32_t count = 1; ok && count;) {
        ok = reader_read(source, CHUNK, puzzles, lines, NULL, &count, error);
        writer_boards(output, puzzles, count);
        ok = console_write(&output->text, error) && ok;
    }
    return ok;
}

static int convert(const arguments *args) {
    errmsg error;
    AUTO(writer) output = {0};
    unsigned threads = 0; /* taken only because the other filters take it */
    const bool understood =
        choices_layout(args, &output.layout, &error) && choices_threads(args, &threads, &error);
    AUTO_READER *source = understood ? puzzle_input_open(args, &error) : NULL;
    if (!source) {
        return console_fail(&error);
    }
    output.shape = reader_shape(source);
    return writer_check(&output, &error) && copy_puzzles(source, &output, &error)
               ? EXIT_FINE
               : console_fail(&error);
}

const command convert_command = {
    .name = "convert",
    .usage = "[FILE] [--to LAYOUT]",
    .summary = "Rewrite a puzzle file in another layout",
    .details = "The layout of FILE is found by itself. Without FILE it reads standard input.",
    .most_operands = 1,
    .options = READING_OPTIONS | TAKES(TO) | TAKES(THREADS),
    .meanings = {[OPTION_THREADS] = "has no effect: one core keeps up with the disk"},
    .run = convert,
};
