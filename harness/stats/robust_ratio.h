/* An interval for a ratio of sums that holds where the units are few, uneven or skewed. */
#pragma once

#include "stats/interval.h"

/* The sum of `above` over the sum of `below`. The interval misses with probability `alpha`. */
interval robust_ratio(const fraction *units, size_t count, double alpha);

/* The skewness of that estimate, from -1 to 1. It is near 0 for ordinary noise, near 1 if one unit
 * alone pulls the estimate up, and 0.7 if two do. */
double robust_ratio_skew(const fraction *units, size_t count);
