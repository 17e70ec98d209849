/* Rates a puzzle by the hardest technique that a person needs for it, on qqwing's scale. The
 * minimal generator and sbench itself both use this, so they always agree. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef enum difficulty {
    DIFFICULTY_SIMPLE,       /* naked singles */
    DIFFICULTY_EASY,         /* hidden singles */
    DIFFICULTY_INTERMEDIATE, /* naked and hidden pairs, and locked candidates */
    DIFFICULTY_EXPERT,       /* none of these is enough */
    DIFFICULTY_COUNT,
} difficulty;

#define DIFFICULTY_CHOICES "simple|easy|intermediate|expert"
extern const char *const difficulty_names[DIFFICULTY_COUNT];

typedef struct rater rater;

/* NULL when memory runs out. */
rater *rater_open(unsigned box_width, unsigned box_height);
void rater_close(rater *self);

/* Rates `count` puzzles that lie one after another. A rating has a meaning only if its puzzle has
 * exactly one solution. Sixteen puzzles take hardly longer than one. */
void rater_rate(const rater *self, const uint8_t *puzzles, size_t count, difficulty *ratings);
