/* What every format is given. A report needs nothing but results. */
#pragma once

#include "result/result.h"

typedef struct report_input {
    const result_set *results; /* oldest first */
    size_t count;
    bool colour;
} report_input;
