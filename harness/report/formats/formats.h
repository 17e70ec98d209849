/* The table of output formats. To add one, write its file and add a row to formats.c. */
#pragma once

#include "report/report.h"

typedef struct report_format {
    const char *name;
    void (*write)(const report_input *input, buffer *out);
    const char *saved_as; /* the file that every measuring command keeps it in, or NULL */
    bool takes_several;   /* results at once */
    bool hides_warnings;  /* from people, who therefore get them on standard error */
} report_format;

extern const report_format report_formats[]; /* ends with a NULL name */

const report_format *report_find(const char *name, errmsg *error);
