/* A record is a line that holds a whole puzzle. This decides which of its boards is the puzzle,
 * which is the solution, and which number, if any, is the count of solutions. */
#pragma once

#include "dataset/boards/puzzle_sink.h"
#include "dataset/boards/scan.h"
#include "dataset/text/fast_path.h"
#include "dataset/text/header.h"

typedef struct records {
    header header;
    uint64_t seen;
    uint32_t fields;   /* of the first record, since later ones may take the fast path */
    bool paired;       /* the last record had a solution */
    bool colon_counts; /* the file is PUZZLE:COUNT[:SOLUTION] */
} records;

/* Finds the record among the boards of a line, which it turns into values. False if it is damaged,
 * which has then been reported. */
bool records_read(records *self, puzzle_sink *sink, const tokens *line, uint64_t number,
                  found_boards *found, record *entry);

/* Describes this valid record for the fast path, which may then read the lines after it. */
line_pattern records_pattern(const records *self, const puzzle_sink *sink, const tokens *line,
                             const found_boards *found, const record *entry);
