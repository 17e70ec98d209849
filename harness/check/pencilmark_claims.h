/* The parts of check/claims.h that differ for pencilmark puzzles. */
#pragma once

#include "check/judge.h"
#include "sbench/plugin.h"

/* Whether the masks are well formed, and the claims are ones that such a puzzle can meet. */
bool pencilmark_claims_check_form(const sbench_instance *claims, const uint8_t *puzzle,
                                  flaw *found);

/* Whether a puzzle with one solution gains another from each candidate that is put back. */
ruling pencilmark_claims_check_minimal(const uint8_t *puzzle, reference *solver, flaw *found);
