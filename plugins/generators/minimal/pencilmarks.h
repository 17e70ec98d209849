/* Random pencilmark puzzles with one solution, which gain another with any further candidate. */
#pragma once

#include <sbench/pencilmarks.h>

typedef struct pencilmark_maker pencilmark_maker;

/* NULL when memory runs out. */
pencilmark_maker *pencilmark_maker_open(uint64_t seed);
void pencilmark_maker_close(pencilmark_maker *self);

/* Writes the puzzle that the seed has at this index. Returns how often it called the solver. */
uint32_t pencilmark_maker_make(pencilmark_maker *self, uint64_t index, uint16_t *candidates);
