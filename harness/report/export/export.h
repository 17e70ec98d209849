/* The formats that other tools read. Each is in the file of its name. */
#ifndef REPORT_EXPORT_EXPORT_H
#define REPORT_EXPORT_EXPORT_H

#include "report/report.h"

void report_csv(const report_input *input, buffer *out);
void report_junit(const report_input *input, buffer *out);
void report_gbench(const report_input *input, buffer *out);
void report_github(const report_input *input, buffer *out);
void report_bencher(const report_input *input, buffer *out);

#endif
