/* Reads a puzzle file and does nothing else, for reading.sh to time: FILE EXPECTED_PUZZLES. */
#include "dataset/reader.h"

#include <stdio.h>
#include <stdlib.h>

enum { BATCH = 1024 };

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: read_only FILE EXPECTED_PUZZLES\n", stderr);
        return 2;
    }
    static uint8_t puzzles[BATCH * MAX_CELLS];
    uint64_t lines[BATCH];
    uint64_t total = 0;
    errmsg error;
    reader *source = reader_open(argv[1], &(read_options){0}, &error);
    bool ok = source;
    for (uint32_t count = 1; ok && count; total += count) {
        ok = reader_read(source, BATCH, puzzles, lines, NULL, &count, &error);
    }
    reader_close(source);
    if (!ok || total != strtoull(argv[2], NULL, 10)) {
        fprintf(stderr, "read_only: %s\n", ok ? "the number of puzzles is wrong" : error.text);
        return 2;
    }
    return 0;
}
