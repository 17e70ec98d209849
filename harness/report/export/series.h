/* Entries as other tools see them: each under a name of its own. */
#ifndef REPORT_EXPORT_SERIES_H
#define REPORT_EXPORT_SERIES_H

#include "result/result.h"

/* A clean "strategy/dataset" for each entry, in their order. The old side of a comparison is marked
 * only where it would share the new side's name, so a series keeps its name from run to gate. */
strings series_names(const result_set *result);

/* Makes `name` differ from all in `taken`, and adds it to them. */
void series_claim(strings *taken, const char *name);

#endif
