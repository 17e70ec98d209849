/* --resume DIR: finding the interrupted result, and the command line that it had. */
#pragma once

#include "cli/args.h"
#include "result/result.h"

/* Options that say where and how to deliver, and change no measurement. */
#define DELIVERY_OPTIONS (TAKES(FORMAT) | TAKES(OUT) | TAKES(QUIET) | TAKES(STRICT) | TAKES(RESUME))

/* Loads the latest result of the folder. Its format stays 0 if the run was stopped before it had
 * saved one. Sets *is_partial if that result lies beside an earlier, whole one. */
bool resume_load(const char *folder, result_set *earlier, bool *is_partial, errmsg *error);

/* Fills in the operands and options of the interrupted run, where none are given in their place. */
bool resume_complete(arguments *args, errmsg *error);
