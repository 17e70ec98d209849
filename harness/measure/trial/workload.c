#include "measure/trial/workload.h"

#include <string.h>

enum {
    PUZZLES_PER_SCRAMBLE = 256, /* drawing one costs as much as applying it some fifty times */
    LOOK_AHEAD = 8,
};

workload *workload_new(const char *label, dataset data, const settings *run) {
    workload *self = mem_alloc(1, sizeof *self);
    self->label = label;
    self->settings = *run;
    self->data = data;
    self->order = mem_alloc(data.count, sizeof *self->order);
    rng random = rng_stream(run->seed, 0);
    rng_permutation(&random, self->order, data.count);
    self->data.lines = mem_alloc(data.count, sizeof *data.lines);
    self->key = (answer_key){.known = mem_alloc(data.count, sizeof(known_count)),
                             .count = data.count,
                             .solved = mem_alloc(data.count, sizeof(bool)),
                             .lines = self->data.lines};
    for (uint32_t place = 0; place < data.count; place++) {
        self->data.lines[place] = data.lines[self->order[place]];
        self->key.solved[place] = data.solved && data.solved[self->order[place]];
    }
    free(data.lines);
    return self;
}

void workload_free(workload *self) {
    if (self) {
        dataset_free(&self->data);
        free(self->order);
        free(self->key.known);
        free(self->key.solved);
        free(self);
    }
}

static const scramble *scramble_for(workload *self, uint64_t pass, uint32_t place) {
    const uint64_t key = pass << 26 | place / PUZZLES_PER_SCRAMBLE;
    if (key != self->change_key) {
        rng random = rng_stream(self->settings.seed, key);
        scramble_draw(&self->change, self->data.shape, &random);
        self->change_key = key;
    }
    return &self->change;
}

void workload_fill(workload *self, uint32_t items, uint64_t position, uint32_t count,
                   uint8_t *out) {
    const size_t size = geometry_puzzle_size(self->data.shape);
    uint64_t pass = position / items;
    uint32_t place = (uint32_t)(position % items);
    for (uint32_t i = 0; i < count; i++, out += size) {
        if (place + LOOK_AHEAD < items) {
            const uint8_t *soon = dataset_puzzle(&self->data, self->order[place + LOOK_AHEAD]);
            __builtin_prefetch(soon);
            __builtin_prefetch(soon + size - 1);
        }
        const uint8_t *puzzle = dataset_puzzle(&self->data, self->order[place]);
        if (pass > 0 && self->settings.scramble) {
            scramble_apply(scramble_for(self, pass, place), puzzle, out);
        } else {
            memcpy(out, puzzle, size);
        }
        if (++place == items) {
            place = 0;
            pass++;
        }
    }
}
