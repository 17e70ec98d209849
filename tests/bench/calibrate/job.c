#include "job.h"

#include <sbench/plugin.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BOX = 3, CELLS = 81, MOST_PUZZLES = 4096, PADDING = 64 };

struct job {
    sbench_instance instance;
    uint32_t count;
    uint8_t puzzles[MOST_PUZZLES * CELLS + PADDING];
    uint8_t solutions[MOST_PUZZLES * CELLS + PADDING];
    uint64_t counts[MOST_PUZZLES];
    uint64_t counters[SBENCH_MAX_COUNTERS];
    char message[SBENCH_MESSAGE_SIZE];
};

static void read_puzzles(job *self, FILE *file) {
    char line[2 * CELLS];
    while (self->count < MOST_PUZZLES && fgets(line, sizeof line, file)) {
        if (strspn(line, ".123456789") == CELLS) {
            uint8_t *puzzle = self->puzzles + (size_t)self->count++ * CELLS;
            for (size_t cell = 0; cell < CELLS; cell++) {
                puzzle[cell] = line[cell] == '.' ? 0 : (uint8_t)(line[cell] - '0');
            }
        }
    }
}

job *job_open(char *const *words) {
    job *self = calloc(1, sizeof *self);
    FILE *file = self ? fopen(words[0], "r") : NULL;
    if (!file) {
        free(self);
        return NULL;
    }
    read_puzzles(self, file);
    fclose(file);
    const int64_t numbers[] = {strtoll(words[1], NULL, 10), strtoll(words[2], NULL, 10)};
    const sbench_setup setup = {.size = sizeof setup,
                                .box_width = BOX,
                                .box_height = BOX,
                                .option_count = 2,
                                .option_numbers = numbers,
                                .option_texts = (const char *const *)words + 1,
                                .message = self->message};
    self->instance.size = sizeof self->instance;
    if (!self->count || sbench_plugin_v1()->create(&setup, &self->instance) != SBENCH_OK) {
        free(self);
        return NULL;
    }
    return self;
}

void job_pass(job *self) {
    const sbench_solve_batch batch = {.size = sizeof batch,
                                      .box_width = BOX,
                                      .box_height = BOX,
                                      .count = self->count,
                                      .limit = 1,
                                      .padding = PADDING,
                                      .puzzles = self->puzzles,
                                      .solutions = self->solutions,
                                      .counts = self->counts,
                                      .counters = self->counters,
                                      .message = self->message};
    sbench_plugin_v1()->solve(self->instance.state, &batch);
}

void job_close(job *self) {
    sbench_plugin_v1()->destroy(self->instance.state);
    free(self);
}
