/* An answer that nobody could verify earns no rank and no verdict. */
#pragma once

#include "result/result.h"

/* Whether unverified answers leave the comparison without a ratio and a verdict. */
bool unverified_prevents_verdict(const result_set *result, const result_comparison *comparison);

/* Removes every time, ratio and verdict that rests on unverified answers. Release 1 stored them, so
 * result_load does this to whatever it reads. Doing it twice changes nothing more. */
void unverified_withdraw(result_set *result);
