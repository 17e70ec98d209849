#include "common/difficulty.h"

#include "common/techniques.h"

#include <stdlib.h>

const char *const difficulty_names[DIFFICULTY_COUNT] = {"simple", "easy", "intermediate", "expert"};

struct rater {
    geometry shape;
};

rater *rater_open(unsigned box_width, unsigned box_height) {
    rater *self = malloc(sizeof *self);
    if (self) {
        geometry_init(&self->shape, box_width, box_height);
    }
    return self;
}

void rater_close(rater *self) {
    free(self);
}

void rater_rate(const rater *self, const uint8_t *puzzles, size_t count, difficulty *ratings) {
    const geometry *shape = &self->shape;
    (shape->side <= 16 ? techniques_rate_16 : techniques_rate_32)(shape, puzzles, count, ratings);
}
