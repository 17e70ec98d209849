/* The reports that are read as text: in a terminal, in a log, or as a Markdown comment. */
#pragma once

#include "report/report.h"
#include "report/text/terminal.h"

enum { TEXT_MOST_SLOWER_PUZZLES = 3 }; /* that are shown for one comparison */

void report_text(const report_input *input, buffer *out);
void report_markdown(const report_input *input, buffer *out);

/* The report of `sbench test`. Each entry of `checks` is one check, named by its `dataset`. */
void text_hunt(const result_set *checks, const strings *warnings, const terminal *to);

/* Draws the puzzle, and beside or below it the answer, with offending cells in brackets. */
void board_draw(const result_failure *failure, const terminal *to);
