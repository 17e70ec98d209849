/* What an interval of new time over old time allows us to say. */
#pragma once

#include "stats/interval.h"

/* The chance that a whole command calls unchanged code faster or slower, at a threshold of 0. */
#define VERDICT_ALPHA 0.01

typedef enum verdict_kind {
    VERDICT_INCONCLUSIVE,
    VERDICT_SAME,
    VERDICT_FASTER,
    VERDICT_SLOWER,
} verdict_kind;

/* A change needs an interval without 1 and an estimate past the threshold. Sameness needs the whole
 * interval within the threshold. That is a factor of 1 + threshold either way, so that swapping the
 * versions swaps the verdict. */
verdict_kind verdict_of(interval ratio, double threshold);

/* The change, as a fraction, that an interval of this width detects nine times in ten. */
double verdict_detectable(interval ratio, double threshold);

/* How many times longer a measurement must be to settle an inconclusive ratio; an estimate. */
double verdict_time_factor(interval ratio, double threshold);
