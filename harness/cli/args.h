/* The command line. One table holds every option; a command names those that it takes. */
#pragma once

#include "base/buffer.h"

#include <stdint.h>

/* Each option's id, its name, the name of its value or NULL for a switch, and its help. */
#define OPTIONS(ROW)                                                                               \
    ROW(CONFIG, "--config", "FILE", "the config that holds the labels and settings")               \
    ROW(AGAINST, "--against", "BASELINE", "a folder made by sbench baseline, or git:REF")          \
    ROW(NEW, "--new", "git:REF", "take the new side from this commit, not from the working tree")  \
    ROW(SAMPLES, "--samples", "N", "measure at most this many commits of the range")               \
    ROW(DATASET, "--dataset", "FILE", "use these puzzles; may be repeated")                        \
    ROW(COUNT, "--count", "N", "how many to generate")                                             \
    ROW(SOLVER, "--solver", "STRATEGY", "the solver; by default the fastest that takes the size")  \
    ROW(OPTION, "--option", "KEY=VALUE", "an option of the plugin; see sbench list")               \
    ROW(FUNCTION, "--function", "NAME", "the C function of a library that is no plugin")           \
    ROW(FLAGS, "--flags", "N", "the flags for that function")                                      \
    ROW(SOURCE, "--source", "FILES", "build these files; STRATEGY is then only its label")         \
    ROW(CC, "--cc", "WORDS", "the compiler of a C or C++ file; cc or c++ by default")              \
    ROW(CFLAGS, "--cflags", "WORDS", "its flags, which follow -O2")                                \
    ROW(LDFLAGS, "--ldflags", "WORDS", "the flags for linking it, such as -lm")                    \
    ROW(COMMAND, "--command", "WORDS", "run this program; STRATEGY is then only its label")        \
    ROW(OUTPUT, "--output", "FILE", "the file that the program writes")                            \
    ROW(PERSISTENT, "--persistent", "yes|no", "whether the program answers each line as it comes") \
    ROW(SOLUTIONS, "--solutions", "yes|no", "no for a solver that only counts")                    \
    ROW(PENCILMARKS, "--pencilmarks", "yes|no", "whether the function or program takes them")      \
    ROW(KNOWN, "--known", "unique", "vouch that each puzzle of --dataset has one solution")        \
    ROW(WRAP, "--wrap", "WORDS", "run the solver under this tool, such as gdb --args")             \
    ROW(SANITIZE, "--sanitize", NULL, "build the source with ASan and UBSan")                      \
    ROW(ROSTER, "--roster", "FILE", "a CSV file with a name column, and first or id")              \
    ROW(FIRST, "--first", "D", "the top-left digit, where there is no roster")                     \
    ROW(PUZZLES, "--puzzles", "FILE", "the puzzles for -s")                                        \
    ROW(SIZES, "--sizes", "N,N,...", "the counts for -c")                                          \
    ROW(FINAL_NEWLINE, "--final-newline", "yes|no", "whether the input of -s ends in a newline")   \
    ROW(TO, "--to", "LAYOUT", "write line (the default), course, course-tight, grid or csv")       \
    ROW(LAYOUT, "--layout", "LAYOUT",                                                              \
        "settles an ambiguous file: line, course, grid, csv, hex or counts")                       \
    ROW(BOX, "--box", "WxH", "the size of a box, such as 3x3 or 4x4")                              \
    ROW(SKIP_INVALID, "--skip-invalid", NULL, "name damaged puzzles and go on without them")       \
    ROW(THREADS, "--threads", "N", "cores to use; all by default")                                 \
    ROW(FORMAT, "--format", "F",                                                                   \
        "text, json, csv, markdown, html, svg, junit, gbench, github, bencher")                    \
    ROW(OUT, "--out", "DIR", "where to save; by default a new folder in ./reports")                \
    ROW(ONLY, "--only", "GLOB", "only this strategy, dataset or strategy/dataset")                 \
    ROW(SEED, "--seed", "N", "the seed of all that is random")                                     \
    ROW(TIME, "--time", "T", "the budget of each measurement, such as 2s")                         \
    ROW(TIMEOUT, "--timeout", "T", "the longest that one puzzle may take")                         \
    ROW(LIMIT, "--limit", "N", "count solutions up to N")                                          \
    ROW(THRESHOLD, "--threshold", "P", "the smallest change to act on, such as 0.5%")              \
    ROW(STRICT, "--strict", NULL, "exit with 4 if a verdict is inconclusive or incomplete")        \
    ROW(SET, "--set", "NAME=VALUE", "a key of the config, such as run.limit=2")                    \
    ROW(SHARD, "--shard", "I/N", "measure only part I of N; sbench merge joins the parts")         \
    ROW(RESUME, "--resume", "DIR", "finish the interrupted run that was saving in DIR")            \
    ROW(SCHEMA, "--schema", NULL, "print the JSON Schema of result.json instead")                  \
    ROW(QUIET, "--quiet", NULL, "no progress and no notes")                                        \
    ROW(HELP, "--help", NULL, "this help")

#define OPTION_ID(id, ...) OPTION_##id,
typedef enum option_id { OPTIONS(OPTION_ID) OPTION_IDS } option_id;

#define TAKES(name) (UINT64_C(1) << OPTION_##name)

typedef struct arguments arguments;

typedef struct command {
    const char *name;
    const char *usage; /* what follows the name */
    const char *summary;
    const char *details; /* more for its own help, or NULL */
    size_t least_operands;
    size_t most_operands;
    uint64_t options;
    const char *meanings[OPTION_IDS];  /* the help of options that mean something else here */
    int (*run)(const arguments *args); /* returns the exit code */
} command;

struct arguments {
    const command *command;
    strings operands;
    strings values[OPTION_IDS]; /* each time that an option was given */
};

/* `words` are those after the command's name, up to a NULL. */
bool args_parse(arguments *self, const command *chosen, char *const *words, errmsg *error);
void args_free(arguments *self);

/* The last value given, or NULL. A switch that was given has an empty one. */
const char *args_value(const arguments *self, option_id id);
const char *args_option_name(option_id id);

/* Leaves *value as it is if the option was not given. */
bool args_number(const arguments *self, option_id id, uint64_t min, uint64_t max, uint64_t *value,
                 errmsg *error);

/* The given options among `which`, as words of a command line. */
strings args_words(const arguments *self, uint64_t which);

void args_help(const command *chosen, buffer *out);
