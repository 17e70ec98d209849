#include "check/pencilmark_claims.h"

#include "protocol/batch_memory.h"
#include "sudoku/pencilmarks.h"

static void mark(flaw *found, uint32_t cell) {
    found->cells[found->cell_count++] = cell;
}

bool pencilmark_claims_check_form(const sbench_instance *claims, const uint8_t *puzzle,
                                  flaw *found) {
    if (claims->claims & (SBENCH_CLAIM_FULL | SBENCH_CLAIM_FIRST_GIVEN) || claims->first_cell ||
        claims->symmetry || claims->min_holes || claims->max_holes || claims->min_box_holes) {
        flaw_set(found, "it makes a claim about givens or holes, which pencilmark puzzles lack");
        return false;
    }
    if (batch_memory_is_poison(puzzle, PENCILMARK_SIZE)) {
        flaw_set(found, "wrote no board");
        return false;
    }
    for (uint32_t cell = 0; cell < PENCILMARK_CELLS; cell++) {
        if (pencilmarks_get(puzzle, cell) > ALL_CANDIDATES) {
            flaw_set(found, "the mask of a cell has a bit above that of the digit 9");
            mark(found, cell);
            return false;
        }
    }
    return claims->claims & SBENCH_CLAIM_UNSOLVABLE ||
           !verify_find_conflict(geometry_of_pencilmarks(), puzzle, found);
}

/* A further solution would have to use the candidate, so the search starts with it in its cell. */
ruling pencilmark_claims_check_minimal(const uint8_t *puzzle, reference *solver, flaw *found) {
    ruling verdict = RULING_RIGHT;
    for (uint32_t choice = 0; choice < PENCILMARK_LENGTH; choice++) {
        const uint32_t cell = choice / 9;
        const uint32_t digit = choice % 9 + 1;
        if (pencilmarks_get(puzzle, cell) & pencilmarks_bit(digit)) {
            continue;
        }
        uint8_t forced[PENCILMARK_SIZE];
        memcpy(forced, puzzle, sizeof forced);
        pencilmarks_set(forced, cell, pencilmarks_bit(digit));
        const uint64_t count = reference_count(solver, forced, 1, NULL);
        if (count == 0) {
            flaw_set(found, "there is no need to rule out %u in row %u, column %u", digit,
                     cell / 9 + 1, cell % 9 + 1);
            mark(found, cell);
            return RULING_WRONG;
        }
        verdict = count == REFERENCE_UNDECIDED ? RULING_UNVERIFIED : verdict;
    }
    return verdict;
}
