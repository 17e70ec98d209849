#include "check/claims.h"

#include "check/pencilmark_claims.h"
#include "protocol/batch_memory.h"

#include <string.h>

#define FLAW(found, ...) (flaw_set(found, __VA_ARGS__), false)

static const char *const symmetry_names[] = {"none",   "rotate180", "rotate90",
                                             "mirror", "flip",      "diagonal"};

static uint32_t partner(geometry shape, uint32_t symmetry, uint32_t cell) {
    const uint32_t last = shape.side - 1;
    const uint32_t row = cell / shape.side;
    const uint32_t column = cell % shape.side;
    const uint32_t rows[] = {row, last - row, column, row, last - row, column};
    const uint32_t columns[] = {column, last - column, last - row, last - column, column, row};
    return symmetry < COUNT_OF(rows) ? rows[symmetry] * shape.side + columns[symmetry] : cell;
}

static void mark(flaw *found, uint32_t cell) {
    found->cells[found->cell_count++] = cell;
}

static bool check_values(geometry shape, const sbench_instance *claims, const uint8_t *board,
                         flaw *found) {
    const bool full = claims->claims & SBENCH_CLAIM_FULL;
    if (full && verify_grid(shape, board)) {
        return true;
    }
    if (batch_memory_is_poison(board, shape.cells)) {
        return FLAW(found, "wrote no board");
    }
    if (full) {
        verify_find_flaw(shape, NULL, board, found);
        return false;
    }
    for (uint32_t cell = 0; cell < shape.cells; cell++) {
        if (board[cell] > shape.side) {
            flaw_set(found, "a cell holds neither a blank nor a digit from 1 to %u", shape.side);
            mark(found, cell);
            return false;
        }
    }
    return claims->claims & SBENCH_CLAIM_UNSOLVABLE || !verify_find_conflict(shape, board, found);
}

static bool check_holes(geometry shape, const sbench_instance *claims, const uint8_t *board,
                        flaw *found) {
    uint32_t in_box[MAX_SIDE] = {0};
    uint32_t holes = 0;
    for (uint32_t row = 0; row < shape.side; row++) {
        for (uint32_t column = 0; column < shape.side; column++) {
            const bool blank = *board++ == 0;
            in_box[geometry_box(shape, row, column)] += blank;
            holes += blank;
        }
    }
    const uint32_t most = claims->max_holes ? claims->max_holes : shape.cells;
    if (holes < claims->min_holes || holes > most) {
        return FLAW(found, "the puzzle has %u holes, not %u to %u", holes, claims->min_holes, most);
    }
    for (uint32_t box = 0; box < shape.side; box++) {
        if (in_box[box] < claims->min_box_holes) {
            return FLAW(found, "box %u has %u holes, not at least %u", box + 1, in_box[box],
                        claims->min_box_holes);
        }
    }
    return true;
}

bool claims_check_board(geometry shape, const sbench_instance *claims, const uint8_t *board,
                        flaw *found) {
    if (shape.pencilmarks) {
        return pencilmark_claims_check_form(claims, board, found);
    }
    if (!check_values(shape, claims, board, found)) {
        return false;
    }
    if (claims->first_cell && board[0] != claims->first_cell) {
        flaw_set(found, "the top-left cell holds %u, not %u", board[0], claims->first_cell);
        mark(found, 0);
        return false;
    }
    if (claims->claims & SBENCH_CLAIM_FIRST_GIVEN && !board[0]) {
        return FLAW(found, "the top-left cell is blank");
    }
    for (uint32_t cell = 0; claims->symmetry && cell < shape.cells; cell++) {
        const uint32_t other = partner(shape, claims->symmetry, cell);
        if (!board[cell] != !board[other]) {
            flaw_set(found, "the clues are not symmetric");
            mark(found, cell);
            mark(found, other);
            return false;
        }
    }
    return !(claims->min_holes | claims->max_holes | claims->min_box_holes) ||
           check_holes(shape, claims, board, found);
}

static ruling check_minimal(geometry shape, uint32_t symmetry, const uint8_t *board,
                            reference *solver, flaw *found) {
    if (shape.pencilmarks) {
        return pencilmark_claims_check_minimal(board, solver, found);
    }
    ruling verdict = RULING_RIGHT;
    for (uint32_t cell = 0; cell < shape.cells; cell++) {
        if (!board[cell]) {
            continue;
        }
        uint8_t fewer[MAX_CELLS];
        memcpy(fewer, board, shape.cells);
        for (uint32_t other = cell; fewer[other]; other = partner(shape, symmetry, other)) {
            fewer[other] = 0;
        }
        const uint64_t count = reference_count(solver, fewer, 2, NULL);
        if (count == 1) {
            flaw_set(found, "the clue in row %u, column %u is spare", cell / shape.side + 1,
                     cell % shape.side + 1);
            mark(found, cell);
            return RULING_WRONG;
        }
        verdict = count == REFERENCE_UNDECIDED ? RULING_UNVERIFIED : verdict;
    }
    return verdict;
}

ruling claims_check_count(const sbench_instance *claims, uint64_t solutions, flaw *found) {
    static const char *const has[] = {"no solution", "one solution", "several solutions"};
    const uint32_t claimed = claims->claims;
    if (solutions > 2) {
        return RULING_UNVERIFIED;
    }
    const bool unique = claimed & (SBENCH_CLAIM_UNIQUE | SBENCH_CLAIM_MINIMAL);
    const uint64_t wanted = claimed & SBENCH_CLAIM_UNSOLVABLE ? 0
                            : claimed & SBENCH_CLAIM_SEVERAL  ? 2
                            : unique                          ? 1
                                                              : GREATER(solutions, 1);
    if (solutions != wanted) {
        flaw_set(found, "the puzzle has %s, but should have %s", has[solutions], has[wanted]);
        return RULING_WRONG;
    }
    return RULING_RIGHT;
}

ruling claims_check_solutions(geometry shape, const sbench_instance *claims, const uint8_t *board,
                              reference *solver, uint64_t *solutions, flaw *found) {
    *solutions = claims->claims & SBENCH_CLAIM_FULL ? 1 : reference_count(solver, board, 2, NULL);
    const ruling verdict = claims_check_count(claims, *solutions, found);
    return verdict == RULING_RIGHT && claims->claims & SBENCH_CLAIM_MINIMAL
               ? check_minimal(shape, claims->symmetry, board, solver, found)
               : verdict;
}

void claims_describe(const sbench_instance *claims, buffer *text) {
    static const struct {
        uint32_t claim;
        const char *words;
    } named[] = {
        {SBENCH_CLAIM_DISTINCT, "distinct"},     {SBENCH_CLAIM_UNIQUE, "unique"},
        {SBENCH_CLAIM_MINIMAL, "minimal"},       {SBENCH_CLAIM_SEVERAL, "several solutions"},
        {SBENCH_CLAIM_UNSOLVABLE, "unsolvable"}, {SBENCH_CLAIM_FIRST_GIVEN, "top-left given"},
    };
    buffer_text(text, claims->claims & SBENCH_CLAIM_FULL ? "valid grids" : "valid puzzles");
    for (size_t i = 0; i < COUNT_OF(named); i++) {
        if (claims->claims & named[i].claim) {
            buffer_join(text, ", ", named[i].words);
        }
    }
    if (claims->first_cell) {
        buffer_format(text, ", top-left %u", claims->first_cell);
    }
    if (claims->symmetry && claims->symmetry < COUNT_OF(symmetry_names)) {
        buffer_format(text, ", %s symmetry", symmetry_names[claims->symmetry]);
    }
    if (claims->max_holes) {
        buffer_format(text, ", %u to %u holes", claims->min_holes, claims->max_holes);
    } else if (claims->min_holes) {
        buffer_format(text, ", %u or more holes", claims->min_holes);
    }
    if (claims->min_box_holes) {
        buffer_format(text, ", %u or more in each box", claims->min_box_holes);
    }
}
