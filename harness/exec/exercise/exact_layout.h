/* Reading 9x9 grids that must be in the course layout to the byte: nine rows of nine digits with
 * single spaces, and one empty line between grids. After the last digit there may be nothing, a
 * newline, or a newline and an empty line. */
#pragma once

#include "exec/program/program_output.h"

enum { EXACT_LINES_PER_GRID = 10 };

/* As program_output_read, but it leaves `places` alone, since the layout fixes them. */
void exact_layout_read(program_output *self, const char *text, size_t size);
