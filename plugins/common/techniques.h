/* The techniques behind a rating. techniques.c is compiled twice: with sets of 16 digits, of which
 * a vector holds twice as many, and with sets of 32. Both work as rater_rate does. */
#pragma once

#include "common/difficulty.h"
#include "common/geometry.h"

void techniques_rate_16(const geometry *shape, const uint8_t *puzzles, size_t count,
                        difficulty *ratings);
void techniques_rate_32(const geometry *shape, const uint8_t *puzzles, size_t count,
                        difficulty *ratings);
