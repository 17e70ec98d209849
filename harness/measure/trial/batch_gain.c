#include "measure/trial/batch_gain.h"

enum { VOTES = 3 };

/* Repeats get so quick that the mere cost of a call can look like a smaller gain. */
#define CLEAR_GAIN 1.25

static double time_in_steps(trial *subject, uint32_t count, uint32_t step) {
    if (trial_has_faults(subject)) {
        return NAN;
    }
    const call_request call = {
        .count = count, .step = LESSER(step, count), .limit = subject->setup.settings.limit};
    return (double)call_own_ns(trial_call(subject, call));
}

/* A repeat is quicker, since it has trained the branch predictor, so the first call does not count.
 * The machine may change speed meanwhile, so each two neighbouring calls have a vote. */
bool batch_gain_exists(trial *subject, uint32_t count, uint32_t step) {
    count = LESSER(count, subject->checker->setup.capacity);
    trial_prepare(subject, 0);
    time_in_steps(subject, count, count);
    int votes = 0;
    for (int i = 0; i < VOTES; i++) {
        const bool whole_first = i % 2 == 0;
        const double first = time_in_steps(subject, count, whole_first ? count : step);
        const double second = time_in_steps(subject, count, whole_first ? step : count);
        votes += (whole_first ? second / first : first / second) > CLEAR_GAIN;
    }
    return votes > VOTES / 2;
}
