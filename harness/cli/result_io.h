/* Loading saved results, and saving and printing a new one. */
#pragma once

#include "cli/args.h"
#include "cli/out_folder.h"
#include "report/formats/formats.h"

typedef struct saved_results {
    result_set *items;
    size_t count;
} saved_results;

bool result_io_load(saved_results *self, const strings *paths, errmsg *error);
void result_io_sort_by_time(saved_results *self);
void saved_results_free(saved_results *self);

const report_format *result_io_format(const arguments *args, errmsg *error);

/* Returns an exit code that says only whether they could be printed. */
int result_io_print(const result_set *results, size_t count, const report_format *format);

/* Saves the result, prints it, and returns the exit code that it and any trouble call for. */
int result_io_deliver(const result_set *result, out_folder *folder, const report_format *format,
                      const arguments *args);
