/* Hill climbing among minimal 9x9 puzzles, towards those that take many guesses. */
#ifndef PLUGINS_HARD_CLIMB_H
#define PLUGINS_HARD_CLIMB_H

#include "generators/shared/carver.h"

typedef struct climber climber;

/* NULL when memory runs out. */
climber *climb_open(uint32_t steps, uint32_t scrambles);
void climb_close(climber *walker);

/* Replaces the puzzle with the hardest one met on a climb that starts from it. */
void climb(climber *walker, const carved *board);

#endif
