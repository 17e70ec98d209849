/* Feeding text to the puzzle reader, for tests of a SCRATCH_SUITE. */
#pragma once

#include "base/buffer.h"
#include "dataset/reader.h"
#include "support/shell.h"

#include <stdio.h>

/* Two puzzles with one solution each. The first starts with blanks, which a number would lose. */
#define FIRST "003456789456789123789123456234567891567891234891234567345678912678912345912345670"
#define FIRST_SOLVED \
    "123456789456789123789123456234567891567891234891234567345678912678912345912345678"
#define SECOND "987654320654321987321987654876543219543210876219876543765432198432198765108765432"
#define SECOND_SOLVED \
    "987654321654321987321987654876543219543219876219876543765432198432198765198765432"
#define BOTH FIRST "\n" SECOND "\n"

typedef struct readout {
    const char *puzzles; /* one a line, with 0 for a blank; pencilmark puzzles have their dots */
    const char *skipped; /* the messages, one a line */
    const char *warnings;
    const char *error; /* empty if the file was read to its end */
    geometry shape;
} readout;

typedef struct read_notes {
    buffer skipped, warnings;
} read_notes;

static inline void note_skipped(void *context, const char *message) {
    buffer_format(&((read_notes *)context)->skipped, "%s\n", message);
}

static inline void note_warning(void *context, const char *message) {
    buffer_format(&((read_notes *)context)->warnings, "%s\n", message);
}

static inline readout read_path(const char *path, read_options options) {
    buffer puzzles = {0};
    read_notes notes = {0};
    errmsg error = {""};
    options.warn = note_warning;
    options.context = &notes;
    options.takes_pencilmarks = true;
    reader *source = reader_open(path, &options, &error);
    const geometry shape = source ? reader_shape(source) : (geometry){0};
    for (bool more = source; more;) {
        uint8_t boards[3 * MAX_CELLS];
        uint64_t lines[3];
        uint32_t count = 0;
        more = reader_read(source, 3, boards, lines, NULL, &count, &error) && count;
        for (size_t i = 0; shape.pencilmarks && i < count; i++) {
            char line[MAX_LINE + 1];
            board_to_text(shape, boards + i * geometry_puzzle_size(shape), line);
            buffer_format(&puzzles, "%s\n", line);
        }
        for (size_t i = 0; !shape.pencilmarks && i < (size_t)count * shape.cells; i++) {
            buffer_format(&puzzles, "%c%s", "0123456789ABCDEFGHIJKLMNOP"[boards[i]],
                          (i + 1) % shape.cells ? "" : "\n");
        }
    }
    reader_close(source);
    return (readout){
        scratch_keep(buffer_take(&puzzles), free), scratch_keep(buffer_take(&notes.skipped), free),
        scratch_keep(buffer_take(&notes.warnings), free), scratch_text("%s", error.text), shape};
}

static inline readout read_with(const char *text, read_options options) {
    write_file("in", "%s", text);
    return read_path("in", options);
}

static inline void expect_read(readout got, const char *puzzles, const char *from) {
    cr_expect(!*got.error && !strcmp(got.puzzles, puzzles), "%s\n%.500s\nfrom:\n%.1500s", got.error,
              got.puzzles, from);
}

/* The text gives these puzzles, and no warning. */
static inline void expect_puzzles(const char *text, const char *puzzles) {
    const readout got = read_with(text, (read_options){0});
    expect_read(got, puzzles, text);
    cr_expect(!*got.warnings, "%s\nfrom:\n%.1500s", got.warnings, text);
}

/* The text is refused with `message`; when skipping, that is reported and `rest` is read. */
static inline void expect_damage(const char *text, const char *message, const char *rest) {
    expect_text(read_with(text, (read_options){0}).error, message);
    const readout lenient = read_with(text, (read_options){.skip = note_skipped});
    expect_text(lenient.skipped, message);
    expect_read(lenient, rest, text);
}

/* Fills a pattern with cells: each @ takes the next one, and the pattern repeats until all are
 * used. A blank is written as `blank`. */
static inline const char *spell(const char *cells, const char *pattern, const char *blank) {
    buffer text = {0};
    while (*cells) {
        for (const char *at = pattern; *at; at++) {
            if (*at != '@') {
                buffer_char(&text, *at);
            } else if (*cells++ == '0') {
                buffer_text(&text, blank);
            } else {
                buffer_char(&text, cells[-1]);
            }
        }
    }
    return scratch_keep(buffer_take(&text), free);
}
