/* What a puzzle file may hold at most. docs/limits.md lists the same figures. */
#ifndef DATASET_INPUT_LIMITS_H
#define DATASET_INPUT_LIMITS_H

enum {
    LIMIT_LINE_MB = 1,               /* also one JSON string, and one XML tag or text */
    LIMIT_NO_PUZZLE_MB = 32,         /* text in which no puzzle appears */
    LIMIT_NO_PUZZLE_LINES = 1000000, /* the same in lines of plain text, as short ones cost most */
    LIMIT_UNPACKED_GB = 16,          /* what a gzip file expands to */
    LIMIT_NESTING = 64,              /* of JSON and XML */
    LIMIT_FIELD_LINES = 100,         /* that a quoted field of a table runs across */
    LIMIT_LINE_BYTES = LIMIT_LINE_MB << 20,
};

#endif
