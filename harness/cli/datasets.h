/* The datasets of a comparison: those of --dataset, else the config's, else the bundled ones. */
#pragma once

#include "cli/args.h"
#include "config/plan.h"

/* Leaves exactly those in the plan. A --dataset is a file, or the label of one of the others. */
bool datasets_choose(const arguments *args, plan *chosen, errmsg *error);
