/* Vector code for what the harness does to every 9x9 board. The fastest solvers need well under
 * 100 ns a puzzle, so with plain loops a run would spend most of its time outside the timer.
 *
 * Private to this folder: each function stands in for the public one that it is named after, gives
 * the same result, and touches no byte outside its boards. */
#pragma once

#include "sudoku/scramble.h"

typedef struct fast_paths {
    bool (*verify_solution)(const uint8_t *puzzle, const uint8_t *grid);
    void (*scramble_prepare)(scramble *change); /* fills `picks` from `source` */
    void (*scramble_apply)(const scramble *change, const uint8_t *from, uint8_t *to);
    void (*board_to_text)(const uint8_t *board, char *text);
    bool (*board_from_text)(const char *text, uint8_t *board);
} fast_paths;

extern const fast_paths fast_paths_avx2;

/* NULL if there are none for this size of board on this CPU. */
static inline const fast_paths *fast_paths_for(uint32_t cells) {
#ifdef __x86_64__
    return cells == 81 && __builtin_cpu_supports("avx2") ? &fast_paths_avx2 : NULL;
#else
    (void)cells;
    return NULL;
#endif
}
