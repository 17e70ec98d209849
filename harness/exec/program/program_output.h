/* Reading a program's output into a batch's memory. Unlike a puzzle file it must hold answers and
 * nothing else: a board on one line or a row a line, "unsolvable", or above limit 1 a number. */
#pragma once

#include "base/memory.h"
#include "protocol/batch_memory.h"
#include "sudoku/verify.h"

/* Where an answer stands in the output. */
typedef struct printed_at {
    uint32_t line;
    bool by_rows;
} printed_at;

typedef struct program_output {
    geometry shape;
    uint64_t limit; /* 0 for a generator */
    uint32_t wanted;
    uint8_t *boards;
    uint64_t *counts;
    printed_at *places;

    /* Set by program_output_read. */
    uint32_t lines;
    uint32_t answers;
    uint32_t filled;    /* cells of the answer under way */
    bool gave_grids;    /* where counts were asked for */
    uint32_t flaw_line; /* 0 unless the output is short, surplus or garbled */
    flaw found;
} program_output;

void program_output_read(program_output *self, const char *text, size_t size);

/* Reads some more whole lines of an output that has not ended. */
void program_output_feed(program_output *self, const char *text, size_t size);

/* The start of a line in quotes, with all but printable ASCII spelled out as in <U+00A0>. */
NEVER_NULL char *program_output_quote(const char *line, size_t length);
