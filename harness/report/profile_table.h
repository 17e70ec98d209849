/* Profiles as tables, and the words around them. Each table has at most `most` rows. */
#pragma once

#include "report/table.h"
#include "result/ranking.h"

/* The rows that are read as text; the page shows more. */
enum { PROFILE_TEXT_ROWS = 12, PROFILE_TEXT_CHANGES = 5 };

table profile_function_table(const result_entry *entry, size_t most);
table profile_line_table(const result_entry *entry, size_t most);
table profile_change_table(const result_comparison *one, size_t most);

/* False for a table whose only row is of a sound strategy with a profile, which has its time too.
 */
bool ranking_adds_to_profiles(const ranking *order);

/* The end of a C++ or Rust name, for where there is little room: "solve" of "Grid::solve". */
const char *words_short_function(const char *name);

/* "dlx on hard" */
void words_profile_title(buffer *out, const result_entry *entry);

/* "12.3 µs per puzzle, 20,000 samples", and the hardware counters if it has any. */
void words_profile_summary(buffer *out, const result_entry *entry);

/* Whether the comparison has functions to show, or says why it has none. */
static inline bool comparison_is_explained(const result_comparison *one) {
    return one->function_count || one->profile_note;
}

/* "Why it is slower on hard, per puzzle" */
void words_changes_title(buffer *out, const result_comparison *one);

/* Adds "instructions 1.20k → 1.31k" and the like, each after "; " unless `out` is empty. */
void words_hardware_changes(buffer *out, const result_entry *old, const result_entry *newer);

/* "+1.20 µs" */
void words_time_change(buffer *out, double ns);
