/* Checking one generated board against what its generator claims. */
#pragma once

#include "base/buffer.h"
#include "check/judge.h"
#include "sbench/plugin.h"

/* What shows on the board itself: its values, its holes, its first cell, its symmetry. */
bool claims_check_board(geometry shape, const sbench_instance *claims, const uint8_t *board,
                        flaw *found);

/* What takes a solver, for a board that passed the above: the number of solutions, which is put
 * into *solutions (up to 2), and whether a clue is spare. */
ruling claims_check_solutions(geometry shape, const sbench_instance *claims, const uint8_t *board,
                              reference *solver, uint64_t *solutions, flaw *found);

/* The first part of that, for a number of solutions, up to 2, that is known already. */
ruling claims_check_count(const sbench_instance *claims, uint64_t solutions, flaw *found);

/* "valid, distinct, top-left 1". */
void claims_describe(const sbench_instance *claims, buffer *text);
