/* The tables of `bisect` and `history` in a terminal. */
#pragma once

#include "report/text/terminal.h"
#include "result/result.h"

/* Prints nothing for other commands. */
void text_range(const result_set *result, const terminal *to);
