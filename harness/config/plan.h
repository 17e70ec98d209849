/* The plan: what a config asks for, checked and typed, before anything is loaded. */
#pragma once

#include "base/buffer.h"

#include <stdint.h>

/* docs/limits.md lists the same figures. */
enum {
    PLAN_MAX_SECTIONS = 2000,
    PLAN_MAX_PAIRINGS = 10000, /* solvers times datasets, so that the result can be read back */
    PLAN_MAX_LABEL = 200,
    PLAN_MAX_OPTIONS = 100,
    PLAN_MAX_COMBINATIONS = 256, /* of one section's sweep */
    PLAN_MAX_CORES = 1024,
    PLAN_MAX_BATCH = 65536,
    PLAN_MAX_GENERATED = 10000000, /* puzzles of a dataset, which are all held in memory */
};
#define PLAN_MAX_LIMIT 1000000000U
#define PLAN_MAX_COUNT 100000000U
#define PLAN_USUAL_COUNT 1000U /* of a generator whose section gives none */

typedef enum section_kind {
    SECTION_RUN,
    SECTION_SOLVER,
    SECTION_GENERATOR,
    SECTION_DATASET,
    SECTION_BUILD,
} section_kind;

#define SECTION_KINDS "run|solver|generator|dataset|build"

typedef struct settings {
    uint64_t seed;
    uint64_t time_ns;
    uint64_t timeout_ns;
    uint64_t memory;
    uint64_t max_output; /* what one run of a program may write beyond its answers */
    uint64_t limit;
    uint64_t batch; /* 0 is auto */
    double threshold;
    bool complete;
    bool scramble;
    bool skip_invalid;
    bool relink;
    const char *wrap; /* the words of replay --wrap, or NULL */
} settings;

/* An `option.KEY = VALUE` line. Only its plugin knows what is valid. */
typedef struct plugin_option {
    char *key;
    char *value;
    char *origin;
} plugin_option;

/* A `sweep.KEY = A | B` line. */
typedef struct swept_key {
    char *key;
    strings values;
    size_t chosen; /* in a combination, the index of its value */
    char *origin;
} swept_key;

/* One struct serves every kind of section; keys.c says which keys each kind takes. Texts are NULL
 * when not given. */
typedef struct section {
    section_kind kind;
    char *label;
    char *origin;   /* "file:line" for messages; NULL if it came from the command line */
    char *folder;   /* what its paths are relative to */
    uint64_t given; /* a bit for each key that was set */
    settings settings;
    char *plugin;
    char *libraries; /* a folder of libraries that the plugin links; only baselines set it */
    char *links;     /* a folder with records of its binaries' links, if sbench built them */
    char *source;
    char *cc;
    char *cflags;
    char *ldflags;
    bool sanitize;       /* its source is built with ASan and UBSan */
    strings environment; /* NAME=VALUE for its processes, which leads them to its own files */
    char *function;
    uint64_t flags;
    char *command;
    char *output;
    bool persistent;
    bool solutions;   /* false for a solver that only counts */
    bool pencilmarks; /* its function or command takes pencilmark puzzles too */
    uint64_t cores;
    char *file;
    char *generator;
    char *known; /* "unique" if the user vouches that each puzzle has one solution */
    char *layout;
    char *box;
    uint64_t count;
    plugin_option *options;
    size_t option_count;
    swept_key *swept;
    size_t swept_count;
    char *sweep;          /* in a combination, the label of the section that it came from */
    bool plugin_is_label; /* that section named no plugin, so its label does */
} section;

typedef struct plan {
    char *path; /* NULL without a config */
    section run;
    section **sections; /* all others, in the file's order */
    size_t section_count;
} plan;

/* A plan with default settings and no sections. */
void plan_init(plan *self);
void plan_free(plan *self);

section *plan_add(plan *self, section_kind kind, const char *label, const char *folder);
section *plan_find(const plan *self, section_kind kind, const char *label);
size_t plan_count(const plan *self, section_kind kind);
void plan_remove(plan *self, size_t index);

/* A new section with the keys and options of `original`. */
section *plan_copy(plan *self, const section *original, const char *label);

/* The [run] settings, overridden by those that `part` sets itself. */
settings plan_settings(const plan *self, const section *part);

/* Applies "run.limit=2" or "solver.LABEL.KEY=VALUE". The label of a sweep stands for all its
 * combinations, and one value for a swept key ends the sweep of that key. */
bool plan_override(plan *self, const char *assignment, errmsg *error);

/* Checks what no single key shows, such as a dataset with neither file nor generator. */
bool plan_check(const plan *self, errmsg *error);

/* The value of an environment variable for the section's processes, or NULL. */
const char *section_variable(const section *part, const char *name);

const char *section_kind_name(section_kind kind);

static inline bool section_is_strategy(const section *part) {
    return part->kind == SECTION_SOLVER || part->kind == SECTION_GENERATOR;
}

/* Puts the section's file, line and name before the message, and returns false. */
bool section_blame(const section *part, errmsg *error);
