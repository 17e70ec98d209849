/* The pencilmarks extension of the sbench plugin ABI: 9x9 puzzles in which each cell has a set of
 * candidates. All that plugin.h says holds here too, unless this header says otherwise.
 *
 * A plugin offers the extension by returning an sbench_pencilmarks from its descriptor's
 * `extension` function when it is asked for SBENCH_PENCILMARKS. The host asks once, before create.
 * A plugin that does not offer it never sees a pencilmark puzzle, and is reported as unsupported.
 *
 * Puzzles. A puzzle is 81 masks, row by row. Bit d - 1 of a mask is set if the cell may hold the
 * digit d, and bits 9 to 15 are clear. The puzzles of a batch follow one another without gaps,
 * aligned only as a uint16_t is. A solution is an ordinary board in which every cell holds one of
 * its candidates.
 *
 * Any masks are legal input. A cell with one candidate is a given, whose digit may still be a
 * candidate elsewhere in its row, column and box. A cell with none leaves no solution.
 *
 * SPDX-License-Identifier: MIT */
#ifndef SBENCH_PENCILMARKS_H
#define SBENCH_PENCILMARKS_H

#include "plugin.h"

#ifdef __cplusplus
extern "C" {
#endif

#define SBENCH_PENCILMARKS "sbench.pencilmarks/1"

#define SBENCH_PENCILMARK_CELLS 81
#define SBENCH_ALL_CANDIDATES 0x1FFU

/* The name of the option by which a user asks a generator for pencilmark puzzles. */
#define SBENCH_PENCILMARKS_OPTION "pencilmarks"

/* A solver sets `solve` and a generator sets `generate`. Both get the state that create made for
 * boxes of 3 x 3, and both calls are timed. */
typedef struct sbench_pencilmarks {
    uint32_t size;
    uint32_t reserved;

    /* Like the descriptor's solve, but batch->puzzles is NULL, and the puzzles are in `candidates`.
     * That memory is read-only, and batch->padding bytes may be read behind it. One instance may
     * get calls of both kinds, in any order. */
    sbench_status (*solve)(void *state, const sbench_solve_batch *batch,
                           const uint16_t *candidates);

    /* Like the descriptor's generate, but batch->boards is NULL, and the puzzles go to
     * `candidates`. The generator declares a yes-or-no option named SBENCH_PENCILMARKS_OPTION. If
     * that is yes, the host calls this function and never the descriptor's. A host that is older
     * than this header calls the descriptor's all the same, which should return SBENCH_REFUSED.
     *
     * Such an instance may claim SBENCH_CLAIM_DISTINCT, UNIQUE, MINIMAL, SEVERAL and UNSOLVABLE,
     * and nothing else. A clue is a candidate that has been ruled out, so a minimal puzzle gains a
     * solution when any one candidate is put back. */
    sbench_status (*generate)(void *state, const sbench_generate_batch *batch,
                              uint16_t *candidates);
} sbench_pencilmarks;

/* ---- Helpers. They are compiled into the plugin, and are no part of the binary interface. ---- */

/* For the descriptor's `extension` function: returns `offered` if `name` asks for it, else NULL. */
static inline const void *sbench_offer_pencilmarks(const char *name,
                                                   const sbench_pencilmarks *offered) {
    const char *own = SBENCH_PENCILMARKS;
    while (*own && *own == *name) {
        own++;
        name++;
    }
    return *own == *name ? offered : NULL;
}

/* Answers a batch with a function that solves one puzzle and returns its count. task->puzzle is
 * NULL. */
static inline sbench_status sbench_solve_each_pencilmark(
    void *state, const sbench_solve_batch *batch, const uint16_t *candidates,
    uint64_t (*solve_one)(const sbench_task *task, const uint16_t *candidates)) {
    sbench_task task = {state, 3, 3, batch->limit, NULL, batch->solutions, batch->counters};
    for (uint32_t i = 0; i < batch->count; i++) {
        batch->counts[i] = solve_one(&task, candidates);
        candidates += SBENCH_PENCILMARK_CELLS;
        task.solution += SBENCH_PENCILMARK_CELLS;
    }
    return SBENCH_OK;
}

#ifdef __cplusplus
}
#endif

#endif
