/* The tables of a ranking. Each has a row for every place, in their order. */
#pragma once

#include "report/table.h"
#include "result/ranking.h"

table ranking_table(const ranking *order);

/* The times of single puzzles. `title` heads the column of names. */
table ranking_latency_table(const ranking *order, const char *title);
