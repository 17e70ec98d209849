/* Each commit is compared with the good one. Asking whether it is past the threshold would hang on
 * the noise around that threshold, so the search asks whether it has half of the whole change. A
 * commit that made most of the change is then far from doubt on both sides. Once that is found, the
 * commits before it are searched for an earlier change. */
#include "history/bisect_search.h"

enum { MOST_CORRECTIONS = 3 };

typedef enum commit_side { SIDE_UNKNOWN, SIDE_SKIPPED, SIDE_BEFORE, SIDE_AFTER } commit_side;

typedef struct halving {
    const bisect_search *search;
    range_reading whole;
    commit_side *sides;
    bisect_finding found;
    range_reading confirmation;
} halving;

bool bisect_is_regression(const range_reading *reading) {
    return !reading->old_failed &&
           (reading->state >= READING_TIMEOUT || reading->verdict == VERDICT_SLOWER);
}

bool bisect_is_open(const range_reading *reading, double threshold) {
    return reading->state == READING_OK && reading->verdict == VERDICT_INCONCLUSIVE &&
           reading->ratio.high > 1 + threshold;
}

static bool holds(interval ratio, double value) {
    return ratio.low <= value && value <= ratio.high;
}

static double halfway(const halving *self) {
    return sqrt(self->whole.ratio.estimate);
}

/* A commit that fails in another way than the last one hides what is being looked for. */
static commit_side side_of(const halving *self, const range_reading *reading) {
    if (reading->state == READING_UNBUILT) {
        return SIDE_SKIPPED;
    }
    if (reading_failed(self->whole.state)) {
        return reading_failed(reading->state) ? SIDE_AFTER : SIDE_BEFORE;
    }
    if (reading->state == READING_TIMEOUT) {
        return SIDE_AFTER;
    }
    if (reading->state != READING_OK || !interval_exists(reading->ratio)) {
        return SIDE_SKIPPED;
    }
    return self->whole.state == READING_OK && reading->ratio.estimate > halfway(self) ? SIDE_AFTER
                                                                                      : SIDE_BEFORE;
}

/* A commit that is surely between the two ends, as in a drift, gains nothing from more time. */
static bool is_doubtful(const halving *self, const range_reading *reading) {
    return self->whole.state == READING_OK && reading->state == READING_OK &&
           holds(reading->ratio, halfway(self)) &&
           (holds(reading->ratio, 1) || holds(reading->ratio, self->whole.ratio.estimate));
}

static bool classify(halving *self, size_t place, unsigned repeat) {
    const bisect_search *search = self->search;
    range_reading reading;
    do {
        if (!search->read(search->context, READING_SEARCH, 0, place, repeat, &reading)) {
            return false;
        }
    } while (is_doubtful(self, &reading) && repeat++ < BISECT_MOST_REPEATS);
    self->sides[place] = side_of(self, &reading);
    return true;
}

/* Commits that do not build come in runs, so the distance from the middle doubles. 0 if all have
 * been tried. */
static size_t pick(const commit_side *sides, size_t before, size_t after) {
    const size_t middle = before + (after - before) / 2;
    for (size_t away = 0; middle + away < after; away = away ? 2 * away : 1) {
        if (sides[middle + away] == SIDE_UNKNOWN) {
            return middle + away;
        }
        if (before + away < middle && sides[middle - away] == SIDE_UNKNOWN) {
            return middle - away;
        }
    }
    for (size_t away = 0; middle + away < after; away++) {
        if (sides[after - 1 - away] == SIDE_UNKNOWN) {
            return after - 1 - away;
        }
        if (sides[before + 1 + away] == SIDE_UNKNOWN) {
            return before + 1 + away;
        }
    }
    return 0;
}

/* Goes on until only skipped commits lie between the two sides. */
static bool narrow(halving *self) {
    bisect_finding *found = &self->found;
    for (;;) {
        found->before = 0;
        for (found->after = 1; self->sides[found->after] != SIDE_AFTER; found->after++) {
            found->before = self->sides[found->after] == SIDE_BEFORE ? found->after : found->before;
        }
        const size_t place = pick(self->sides, found->before, found->after);
        if (!place) {
            return true;
        }
        if (!classify(self, place, 0)) {
            return false;
        }
    }
}

/* A fault that does not show at once may need more puzzles. */
static bool confirm(halving *self) {
    const bisect_search *search = self->search;
    range_reading *reading = &self->confirmation;
    for (unsigned repeat = 0; repeat <= BISECT_MOST_REPEATS; repeat++) {
        if (!search->read(search->context, READING_CONFIRM, self->found.before, self->found.after,
                          repeat, reading)) {
            return false;
        }
        if (reading->old_failed ||
            (self->whole.state == READING_OK ? !bisect_is_open(reading, search->threshold)
                                             : reading->state >= self->whole.state)) {
            break;
        }
    }
    return true;
}

static bool is_confirmed(const halving *self) {
    return bisect_is_regression(&self->confirmation) &&
           (!reading_failed(self->whole.state) || reading_failed(self->confirmation.state));
}

static range_outcome outcome_of(const halving *self) {
    const range_reading *reading = &self->confirmation;
    if (is_confirmed(self)) {
        return self->found.after - self->found.before > 1 ? RANGE_HIDDEN : RANGE_FOUND;
    }
    if (reading->old_failed && !self->found.before) {
        return RANGE_GOOD_FAILS;
    }
    return self->whole.state == READING_OK && reading->ratio.high < halfway(self)
               ? RANGE_GRADUAL
               : RANGE_UNCONFIRMED;
}

/* One commit on the wrong side misleads the whole search, and it always ends beside that commit. So
 * without a confirmation both are measured again. So is the parent of a commit that fails, since a
 * rare fault may have escaped it. */
static bool check_both_sides(halving *self, size_t last) {
    const size_t before = self->found.before;
    const size_t after = self->found.after;
    const bool confirmed = is_confirmed(self);
    if (before && self->confirmation.old_failed) {
        self->sides[before] = reading_failed(self->whole.state) ? SIDE_AFTER : SIDE_SKIPPED;
        return true;
    }
    return (!before || (confirmed && self->whole.state == READING_OK) ||
            classify(self, before, 1)) &&
           (after == last || confirmed || classify(self, after, 1));
}

static bisect_finding halve(const bisect_search *search, size_t last, range_reading whole,
                            range_reading *confirmation) {
    AUTO_FREE commit_side *sides = mem_alloc(last + 1, sizeof *sides);
    sides[0] = SIDE_BEFORE;
    sides[last] = SIDE_AFTER;
    halving self = {.search = search, .whole = whole, .sides = sides};
    for (unsigned corrections = 0; corrections <= MOST_CORRECTIONS; corrections++) {
        if (!narrow(&self) || !confirm(&self) || !check_both_sides(&self, last)) {
            return (bisect_finding){RANGE_UNFINISHED, 0, last};
        }
        const bool stands =
            sides[self.found.before] == SIDE_BEFORE && sides[self.found.after] == SIDE_AFTER;
        self.found.outcome = stands ? outcome_of(&self) : RANGE_UNCONFIRMED;
        if (stands) {
            break;
        }
    }
    *confirmation = self.confirmation;
    return self.found;
}

/* What a change costs can vary with the machine's state. A commit after it may then seem to have
 * less than half of it, as in a drift. So the commits before that one are searched once more. */
static bisect_finding check_drift(const bisect_search *self, bisect_finding drift,
                                  range_reading whole) {
    range_reading part = {0};
    if (drift.before && !self->read(self->context, READING_SEARCH, 0, drift.before, 1, &part)) {
        return (bisect_finding){RANGE_UNFINISHED, 0, drift.after};
    }
    if (part.state != READING_OK || !bisect_is_regression(&part)) {
        return drift;
    }
    range_reading step;
    const bisect_finding found = halve(self, drift.before, part, &step);
    const bool dominates =
        found.outcome == RANGE_FOUND && step.ratio.estimate >= sqrt(whole.ratio.low);
    return dominates || found.outcome == RANGE_UNFINISHED ? found : drift;
}

bisect_finding bisect_find(const bisect_search *self, size_t last, range_reading whole) {
    range_reading step;
    const bisect_finding found = halve(self, last, whole, &step);
    if (found.outcome == RANGE_GRADUAL) {
        return check_drift(self, found, whole);
    }
    if (found.outcome != RANGE_FOUND && found.outcome != RANGE_HIDDEN) {
        return found;
    }
    const bisect_finding earlier = bisect_find_if_any(self, found.before);
    if (earlier.outcome == RANGE_FOUND || earlier.outcome == RANGE_UNFINISHED) {
        return earlier;
    }
    /* After a drift, a commit is still named if it accounts for half of the change. */
    const bool dominates = whole.state != READING_OK || step.state != READING_OK ||
                           step.ratio.estimate >= sqrt(whole.ratio.estimate);
    return earlier.outcome == RANGE_NO_CHANGE || dominates ? found : earlier;
}

bisect_finding bisect_find_if_any(const bisect_search *self, size_t last) {
    range_reading whole = {0};
    for (unsigned repeat = 0; last && repeat <= BISECT_MOST_REPEATS; repeat++) {
        if (!self->read(self->context, READING_SEARCH, 0, last, repeat, &whole)) {
            return (bisect_finding){RANGE_UNFINISHED, 0, last};
        }
        if (!bisect_is_open(&whole, self->threshold) ||
            whole.ratio.estimate <= 1 + self->threshold) {
            break;
        }
    }
    return bisect_is_regression(&whole) ? bisect_find(self, last, whole)
                                        : (bisect_finding){RANGE_NO_CHANGE, 0, last};
}
