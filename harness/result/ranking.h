/* The order in which reports list the entries of one dataset. */
#ifndef RESULT_RANKING_H
#define RESULT_RANKING_H

#include "result/result.h"

typedef struct placing {
    const result_entry *entry;
    size_t rank; /* from 1; shared where intervals overlap; 0 without a time that can be trusted */
} placing;

typedef struct ranking {
    placing *places; /* the caller frees them */
    size_t count;
} ranking;

/* Fastest first, then timeouts, then the rest. With NULL, the generators. */
ranking ranking_of(const result_set *result, const char *dataset);

#endif
