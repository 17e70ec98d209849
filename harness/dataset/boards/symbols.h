/* What the symbols of a file mean. Cells are first read as codes, which keep how a blank was
 * written, since only a whole board shows whether its 0 is a blank or a value. */
#pragma once

#include "sudoku/geometry.h"

/* Codes up to MAX_SIDE are the numbers as written. */
enum {
    CODE_DOT = MAX_SIDE + 1,
    CODE_MINUS_ONE,
    CODE_EMPTY,
    CODE_DASH,
    CODE_UNDERSCORE,
    CODE_STAR,
    CODE_CROSS,
    CODE_QUERY,
    CODE_STRAY, /* a character that is neither a digit nor a blank */
};

typedef uint64_t code_set;
#define CODE_BIT(code) ((code_set)1 << (code))

/* These blanks also serve to draw rules and to pad rows. A line of nothing else counts as cells
 * only if the file has used the same blanks beside digits. */
#define DOUBTFUL_BLANKS (CODE_BIT(CODE_STRAY) - CODE_BIT(CODE_EMPTY))

typedef enum zero_meaning { ZERO_UNKNOWN, ZERO_BLANK, ZERO_VALUE } zero_meaning;

typedef struct alphabet {
    zero_meaning zero;
    code_set blanks; /* those seen beside digits */
} alphabet;

extern const uint8_t symbol_table[256]; /* a character's code plus 1, or 0 */

static inline uint8_t symbol_code(char symbol) {
    const uint8_t entry = symbol_table[(uint8_t)symbol];
    return entry ? (uint8_t)(entry - 1) : (uint8_t)CODE_STRAY;
}

static inline bool code_fits(uint8_t code, uint32_t side) {
    return code <= side || (code >= CODE_DOT && code < CODE_STRAY);
}

/* Returns the code of one cell: a symbol, a number such as 12 or 5.0, -1, null or nothing. */
uint8_t symbols_cell(const char *text, size_t length);

code_set symbols_used(const uint8_t *codes, size_t count);

/* Whether these codes are cells rather than a drawn rule. It notes the blanks that they use. */
bool symbols_are_cells(alphabet *self, const uint8_t *codes, size_t count);

/* Whether a digit occurs twice. If so, 16 codes are a 4x4 puzzle and not a row of a 16x16. */
bool symbols_repeat(const uint8_t *codes, size_t count);

/* Turns a board's codes into its values, in place. */
bool symbols_resolve(alphabet *self, geometry shape, uint8_t *board, errmsg *error);

/* Says that `text`, at the 0-based `cell`, is no symbol of this board. */
void symbols_explain_stray(geometry shape, size_t cell, const char *text, size_t length,
                           errmsg *error);
