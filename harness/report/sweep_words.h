/* What the reports say of sweeps, and of strategies on several cores. */
#pragma once

#include "base/buffer.h"
#include "result/ranking.h"

/* "(clang, -O3)": what sets a combination apart from the others of its sweep. */
void words_combination(buffer *out, const result_entry *entry);

/* "(clang) is the fastest; the next, (gcc), takes 1.12× as long", for the ranking of one sweep. */
void words_sweep_winner(buffer *out, const ranking *sweep);

/* That as a sentence for each sweep in a ranking. */
strings sweep_winners(const ranking *order);

/* The entry's speed over that of the same combination on one core, or NaN. */
double sweep_speed_up(const ranking *order, const result_entry *entry);

/* Adds to a note the cores of an entry that had several, its processor time and its speed-up. */
void words_cores(buffer *note, const ranking *order, const result_entry *entry);
