/* What every format is given. A report needs nothing but results. */
#ifndef REPORT_REPORT_H
#define REPORT_REPORT_H

#include "result/result.h"

typedef struct report_input {
    const result_set *results; /* oldest first */
    size_t count;
    bool colour;
} report_input;

#endif
