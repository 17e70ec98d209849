#include "result/range.h"

#include "base/text.h"

bool reading_is_of(const range_reading *reading, const char *strategy, const char *dataset) {
    return text_same(reading->strategy, strategy) && text_same(reading->dataset, dataset);
}

void reading_free(range_reading *reading) {
    free(reading->old_commit);
    free(reading->new_commit);
    free(reading->strategy);
    free(reading->dataset);
    free(reading->note);
}

const range_commit *range_find_commit(const result_range *range, const char *commit) {
    return FIND(one, range->commits, range->commit_count, text_same(one->commit, commit));
}

interval range_level_of(const range_reading *level) {
    return text_same(level->old_commit, level->new_commit) && interval_exists(level->ratio)
               ? (interval){1, 1, 1}
               : level->ratio;
}

const range_reading *range_step_to(const result_range *range, const range_reading *level) {
    const range_reading *step = NULL;
    for (const range_reading *next = level + 1; next < range->readings + range->reading_count;
         next++) {
        if (next->purpose == READING_STEP && text_same(next->new_commit, level->new_commit) &&
            reading_is_of(next, level->strategy, level->dataset)) {
            step = next;
        }
    }
    return step;
}

const range_reading *range_marked_step(const result_range *range, const range_reading *level) {
    const range_reading *step = range_step_to(range, level);
    return step && step->verdict >= VERDICT_FASTER ? step : NULL;
}

bool range_step_is_open(const range_reading *step, double threshold) {
    const double farthest = fmax(log(step->ratio.high), -log(step->ratio.low));
    return step->verdict == VERDICT_INCONCLUSIVE &&
           (fabs(log(step->ratio.estimate)) > log1p(threshold) || farthest > 2 * log1p(threshold));
}

char *range_entry_label(const range_reading *level) {
    return mem_format("%s@%.12s", level->strategy, level->new_commit);
}
