/* The result of a command, as plain data. fields.c maps it to result.json and documents each field.
 * Texts are NULL, and real numbers NaN, where there is nothing to say. */
#pragma once

#include "base/buffer.h"
#include "result/range.h"
#include "stats/verdict.h"

#include <stdint.h>

enum { RESULT_FORMAT = 1 };

/* In rising order of severity. */
typedef enum entry_status {
    STATUS_OK,
    STATUS_UNSUPPORTED,
    STATUS_TIMEOUT,
    STATUS_CRASHED,
    STATUS_WRONG,
} entry_status;

typedef enum strategy_kind { KIND_SOLVER, KIND_GENERATOR } strategy_kind;

typedef struct named_text {
    char *name;
    char *text;
} named_text;

typedef struct named_number {
    char *name;
    double number;
} named_number;

typedef struct result_failure {
    entry_status kind;
    char *reason;
    char *puzzle;
    char *answer;
    char *box;
    uint64_t line;
    uint64_t output_line;
    uint64_t *cells; /* the offending ones, counted from 0 */
    size_t cell_count;
    char *replay;
    strings backtrace; /* innermost first */
    strings printed;
} result_failure;

typedef struct result_function {
    char *name;
    double ns_per_item;
    double total_ns; /* with what it calls */
} result_function;

typedef struct result_line {
    char *file;
    uint64_t line;
    char *function;
    double ns_per_item;
} result_line;

/* One box of a flame graph. Those of the functions that it calls follow it, one level deeper. */
typedef struct result_frame {
    char *name;
    uint64_t depth;
    double ns_per_item;
    double old_ns; /* only in a comparison */
} result_frame;

typedef struct result_point {
    double share;
    double ns;
} result_point;

/* Times of single puzzles. There are none if `items` is 0. */
typedef struct result_latency {
    uint64_t items;
    uint64_t timed_out;
    double median_ns;
    double p99_ns;
    double worst_ns;
    uint64_t worst_line;
    result_point *curve;
    size_t point_count;
} result_latency;

/* One strategy on one dataset. */
typedef struct result_entry {
    strategy_kind kind;
    char *strategy;
    char *dataset;
    char *side; /* "old" or "new" in a comparison */
    entry_status status;
    char *note;
    char *host; /* only if the entries did not all run on the result's host */
    char *variant;
    char *sweep; /* the label of the section whose sweep made this strategy */
    named_text *parameters;
    size_t parameter_count;
    uint64_t cores;
    uint64_t items;
    uint64_t covered;
    uint64_t checked;
    uint64_t unverified;
    uint64_t wrong;
    uint64_t crashed;
    uint64_t timed_out;
    interval ns_per_item;
    double cpu_ns_per_item;
    double startup_ns;
    double setup_ns;
    uint64_t run_items;
    bool cold;
    bool counts_only;
    result_latency latency;
    double ratio_to_fastest;
    uint64_t rank;         /* only as read from a file; reports and result_to_json ask ranking.h */
    named_number *margins; /* against each solver that it took turns with */
    size_t margin_count;
    uint64_t timed_items;
    uint64_t measured_ns;
    uint64_t peak_memory;
    double *rounds; /* time per item in each round */
    size_t round_count;
    named_number *counters; /* per item */
    size_t counter_count;
    result_function *functions;
    size_t function_count;
    result_line *lines;
    size_t line_count;
    result_frame *flame;
    size_t frame_count;
    uint64_t samples;
    named_number *hardware_counters; /* per item */
    size_t hardware_counter_count;
    char *claims; /* generators: what was checked */
    uint64_t min_clues;
    uint64_t max_clues;
    double unique_share;
    result_failure *failures;
    size_t failure_count;
} result_entry;

typedef struct result_counter_change {
    char *name;
    double old_value; /* per item */
    double new_value;
} result_counter_change;

typedef struct result_function_change {
    char *name;
    double old_ns; /* per item */
    double new_ns;
    char *file; /* of its dearest line */
    uint64_t line;
    char *note;
} result_function_change;

typedef struct result_slower_puzzle {
    char *puzzle;
    uint64_t line;
    double old_ns;
    double new_ns;
    char *replay;
    char *old_replay;
} result_slower_puzzle;

/* Two strategies on one dataset. Each side also has an entry. */
typedef struct result_comparison {
    char *old_label;
    char *new_label;
    char *dataset;
    verdict_kind verdict;
    interval ratio;
    double confidence;
    char *note; /* why the verdict does not follow from the ratio, or what the ratio leaves out */
    uint64_t pairs;
    uint64_t code_layouts;
    uint64_t longest_life;
    uint64_t new_timeouts;
    double detectable;
    uint64_t needed_ns;
    result_counter_change *counters;
    size_t counter_count;
    result_function_change *functions;
    size_t function_count;
    result_frame *flame;
    size_t frame_count;
    char *profile_note;
    result_slower_puzzle *slower_puzzles;
    size_t slower_puzzle_count;
} result_comparison;

typedef struct result_strategy {
    strategy_kind kind;
    char *label;
    char *side;
    char *plugin;
    char *command;
    char *layout;
    char *output;
    char *function;
    uint64_t flags;
    uint64_t cores;
    bool persistent;
    bool pencilmarks;
    bool counts_only;
    char *sha256;
    char *compiler;
    char *commit;
    bool dirty;
    named_text *options;
    size_t option_count;
    named_text *files; /* the hash of each file that it was seen to use, by its path */
    size_t file_count;
    char *mirror; /* these three only in a baseline; see builds/mirror.h */
    char *folder;
    char *mirrored_command;
} result_strategy;

typedef struct result_dataset {
    char *label;
    uint64_t number;
    char *host;
    bool finished;
    char *source;
    char *sha256;
    char *box;
    uint64_t side;
    bool pencilmarks;
    char *known;
    uint64_t items;
    uint64_t limit;
    uint64_t timeout_ns;
    bool scramble;
} result_dataset;

typedef struct result_host {
    char *name;
    char *cpu;
    uint64_t cores;
    char *system;
    char *compiler;
} result_host;

typedef struct result_settings {
    uint64_t seed;
    uint64_t time_ns;
    uint64_t timeout_ns;
    uint64_t memory;
    uint64_t limit;
    uint64_t batch;
    double threshold;
    bool complete;
    bool scramble;
} result_settings;

typedef struct result_set {
    uint64_t format;
    char *version;
    char *command;
    char *config;
    strings arguments;
    char *plan_sha256;
    uint64_t shard;
    uint64_t shards;
    char *commit;
    char *started;
    uint64_t wall_ns;
    bool dirty; /* files differed from the commit */
    bool interrupted;
    bool strict;
    result_host host;
    result_settings settings;
    result_strategy *strategies;
    size_t strategy_count;
    result_dataset *datasets;
    size_t dataset_count;
    result_entry *entries;
    size_t entry_count;
    char *against; /* a gate's baseline */
    result_comparison *comparisons;
    size_t comparison_count;
    strings added; /* labels of strategies that the baseline lacks */
    strings vanished;
    strings not_isolated; /* whose old version was not found, or used today's files */
    range_commit culprit; /* zeroed if there is none */
    result_range range;
    strings warnings; /* sentences on everything that limits what it shows */
} result_set;

/* The description of the binaries that a baseline keeps. */
typedef struct result_baseline {
    uint64_t format;
    char *version;
    char *config;
    char *created;
    result_host host;
    result_strategy *strategies;
    size_t strategy_count;
    char *working_tree; /* if its strategies were built in a copy of that */
    char *built_in;
    bool lists_files; /* false only if release 1 made it */
} result_baseline;

/* An entry with nothing measured yet. `dataset` is NULL for a generator. */
result_entry result_entry_new(const char *strategy, const char *dataset);
void result_entry_free(result_entry *entry);
void result_failure_free(result_failure *failure);

/* Leaves a comparison no ratio and no verdict, and nothing that rests on them, but this note. */
void result_withdraw_verdict(result_comparison *comparison, const char *note);
void result_comparison_free(result_comparison *comparison);
void result_free(result_set *self);

/* Adds a sentence to the warnings, unless they have it already. */
PRINTF_LIKE(2) void result_warn(result_set *self, const char *format, ...);

/* "dlx on hard", or a generator's label. */
NEVER_NULL char *result_comparison_name(const result_comparison *comparison);

/* The hash of the file at this path, or NULL if the strategy was not seen to use it. */
const char *result_file_hash(const result_strategy *strategy, const char *path);

/* Whether the entry is of this dataset, or with NULL, of a generator. */
bool result_entry_is_of(const result_entry *entry, const char *dataset);

/* The value that a swept strategy has for this key, or NULL. */
const char *result_parameter(const result_entry *entry, const char *key);

/* The named counter's value per item, or NaN. */
double result_counter(const result_entry *entry, const char *name);

/* Counts a wrong answer, a crash or a timeout, and returns how many of that kind there are now. */
uint64_t result_count_fault(result_entry *entry, entry_status kind);

/* How many wrong answers, crashes or timeouts it has. */
uint64_t result_fault_count(const result_entry *entry, entry_status kind);

/* Whether it gave a wrong answer or crashed. */
static inline bool result_entry_failed(const result_entry *entry) {
    return entry->status >= STATUS_CRASHED;
}

/* Whether it did not fail, but gave answers that nobody could verify. */
static inline bool result_entry_unverified(const result_entry *entry) {
    return entry->unverified && !result_entry_failed(entry);
}

/* Whether it may have a rank, or be the fastest: it has a time, no puzzle timed out, and every
 * answer was verified. */
static inline bool result_entry_may_be_ranked(const result_entry *entry) {
    return entry->status == STATUS_OK && !entry->unverified && interval_exists(entry->ns_per_item);
}

/* The entry's first kept failure of this kind, or NULL. */
const result_failure *result_first_failure(const result_entry *entry, entry_status kind);

/* NULL if there is none. `side` is NULL outside comparisons. */
const result_entry *result_find(const result_set *self, const char *strategy, const char *dataset,
                                const char *side);

/* NULL if there is none, as for the NULL label of the generators. */
const result_dataset *result_find_dataset(const result_set *self, const char *label);

/* The entry of one side of one of its comparisons, or NULL. */
const result_entry *result_side(const result_set *self, const result_comparison *comparison,
                                bool is_new);

/* Whether its parts ran on different machines, in which case entries name theirs. */
bool result_has_several_hosts(const result_set *self);

const char *result_status_name(entry_status status);
const char *result_verdict_name(verdict_kind verdict);
