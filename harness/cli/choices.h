/* Turning a command line into a plan: its config, its settings, and the strategy that it names. */
#pragma once

#include "cli/args.h"
#include "config/plan.h"
#include "exec/strategy.h"
#include "sudoku/writer.h"

#define COMPILER_OPTIONS (TAKES(CC) | TAKES(CFLAGS) | TAKES(LDFLAGS))
#define LIBRARY_OPTIONS (TAKES(OPTION) | TAKES(FUNCTION) | TAKES(FLAGS))
#define SOLVER_OPTIONS (TAKES(PERSISTENT) | TAKES(SOLUTIONS) | TAKES(PENCILMARKS))
#define STRATEGY_OPTIONS \
    (TAKES(CONFIG) | LIBRARY_OPTIONS | TAKES(SOURCE) | COMPILER_OPTIONS | SOLVER_OPTIONS)

#define PROGRAM_OPTIONS (TAKES(COMMAND) | TAKES(OUTPUT) | TAKES(LAYOUT))
#define PROGRAM_LAYOUT_MEANING "the program's input: line, course, course-tight, grid or csv"

/* Loads `config` (a path, a bundled name, or NULL for none) and applies --set, --seed and the other
 * options that set a key. The plan needs freeing either way. */
bool choices_plan(const arguments *args, const char *config, plan *chosen, errmsg *error);

/* The section that a STRATEGY names: one of the config, preferably of this kind, or a new one for a
 * plugin's name, or for the path of a library, a C or C++ file or a program, or for a command. */
NEVER_NULL section *choices_section(const arguments *args, plan *chosen, const char *name,
                                    section_kind kind);

/* Applies those of the options in `which` that describe a strategy, such as --function. */
bool choices_apply(const arguments *args, uint64_t which, const plan *chosen, section *part,
                   errmsg *error);

/* The generator that has the same label as this solver, or NULL. */
const section *choices_namesake(const plan *chosen, const section *part);

/* Loads the plan and opens the one strategy of a command. That must be of this kind unless
 * `any_kind`. */
strategy *choices_strategy(const arguments *args, plan *chosen, const char *name, section_kind kind,
                           bool any_kind, errmsg *error);

/* --box, else `fallback`, else 3x3. */
bool choices_shape(const arguments *args, const char *fallback, geometry *shape, errmsg *error);
bool choices_layout(const arguments *args, layout *chosen, errmsg *error);
bool choices_threads(const arguments *args, unsigned *threads, errmsg *error);

/* The command line as a shell command, without the options in `left_out`. */
NEVER_NULL char *choices_command_again(const arguments *args, uint64_t left_out);
