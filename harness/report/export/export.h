/* The formats that other tools read. Each is in the file of its name. */
#pragma once

#include "report/report.h"

void report_csv(const report_input *input, buffer *out);
void report_junit(const report_input *input, buffer *out);
void report_gbench(const report_input *input, buffer *out);
void report_github(const report_input *input, buffer *out);
void report_bencher(const report_input *input, buffer *out);

/* A unique "strategy/dataset" for each entry, in their order. The old side of a comparison is
 * marked only where it would share the new side's name, so an entry keeps its name from a run to a
 * gate. */
strings export_entry_names(const result_set *result);

/* All warnings as one line of clean text, which is empty if there are none. */
NEVER_NULL char *export_warnings(const result_set *result);

/* Adds a clean copy of `name` to `taken`, with a number after it if it is there already. */
void export_add_unique(strings *taken, const char *name);
