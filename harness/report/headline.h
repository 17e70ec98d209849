/* The outcome in one line: who is wrong, what changed, who is fastest. */
#pragma once

#include "report/table.h"
#include "result/result.h"

/* Writes unescaped sentences to an empty buffer, the worst news first. Returns TINT_GOOD, TINT_WARN
 * or TINT_BAD. */
tint headline_write(buffer *out, const result_set *result);
