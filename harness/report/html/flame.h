/* Flame graphs, with the outermost call on top. */
#pragma once

#include "result/result.h"

void html_flame(buffer *out, const result_entry *entry);

/* The functions that the comparison names are coloured by their change. */
void html_differential_flame(buffer *out, const result_comparison *one);
