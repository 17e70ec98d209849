#include "generators/shared/questions.h"

#include <stdlib.h>
#include <string.h>

questions *questions_open(void) {
    questions *list = calloc(1, sizeof *list);
    if (list) {
        list->engine = lanes_open(LANES_AUTO);
        if (!list->engine) {
            free(list);
            return NULL;
        }
    }
    return list;
}

void questions_close(questions *list) {
    if (list) {
        lanes_close(list->engine);
        free(list);
    }
}

uint8_t *questions_add(questions *list, const uint8_t *puzzle) {
    return memcpy(list->puzzles + list->count++ * QUESTION_CELLS, puzzle, QUESTION_CELLS);
}

uint32_t questions_ask(questions *list, uint64_t limit) {
    uint64_t counters[SBENCH_MAX_COUNTERS] = {0};
    char message[SBENCH_MESSAGE_SIZE];
    const sbench_solve_batch batch = {
        .size = sizeof batch,
        .box_width = 3,
        .box_height = 3,
        .count = list->count,
        .limit = limit,
        .puzzles = list->puzzles,
        .solutions = list->solutions,
        .counts = list->answers,
        .counters = counters,
        .message = message,
    };
    if (batch.count > 0) {
        lanes_solve(list->engine, &batch);
    }
    list->count = 0;
    return batch.count;
}
