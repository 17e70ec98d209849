/* The limits on a puzzle file. docs/limits.md lists the same figures. */
#pragma once

enum {
    LIMIT_LINE_MB = 1,               /* also one JSON string, and one XML tag or text */
    LIMIT_NO_PUZZLE_MB = 32,         /* text in which no puzzle appears */
    LIMIT_NO_PUZZLE_LINES = 1000000, /* lines of such text; short lines cost most per byte */
    LIMIT_UNPACKED_GB = 16,          /* what a gzip file expands to */
    LIMIT_NESTING = 64,              /* of JSON and XML */
    LIMIT_FIELD_LINES = 100,         /* lines that a quoted field of a table may span */
    LIMIT_LINE_BYTES = LIMIT_LINE_MB << 20,
};
