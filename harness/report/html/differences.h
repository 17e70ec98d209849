/* What makes the times of two results incomparable. Each function adds the differences to `out`,
 * in words that are not escaped, and nothing if there are none. */
#ifndef REPORT_HTML_DIFFERENCES_H
#define REPORT_HTML_DIFFERENCES_H

#include "result/result.h"

void html_drift_of_host(buffer *out, const result_set *before, const result_set *after);

/* Nothing either if one of the results lacks the dataset. */
void html_drift_of_dataset(buffer *out, const result_set *before, const result_set *after,
                           const char *label);

#endif
