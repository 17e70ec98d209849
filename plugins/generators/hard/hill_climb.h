/* Hill climbing among minimal 9x9 puzzles, towards those that take many guesses. */
#pragma once

#include "generators/shared/minimizer.h"

typedef struct hill_climber hill_climber;

/* NULL when memory runs out. */
hill_climber *hill_climb_open(uint32_t steps, uint32_t scrambles);
void hill_climb_close(hill_climber *self);

/* Replaces the puzzle with the hardest one that hill climbing from it reaches. */
void hill_climb(hill_climber *self, const minimal_puzzle *board);
