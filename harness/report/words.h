/* Numbers and results in words, the same in every report. Each function adds to `out`. */
#ifndef REPORT_WORDS_H
#define REPORT_WORDS_H

#include "result/result.h"

#define WORDS_ROUGH 0.5 /* an interval wider than this share of its estimate is called rough */

void words_time(buffer *out, double ns);      /* "12.3 µs": three digits and a unit that fits */
void words_amount(buffer *out, double value); /* "0.62", "417k", "11.1M" */
void words_ratio(buffer *out, double ratio);  /* "4.30×", "12,300×" */
void words_percent(buffer *out, double fraction); /* "1.2%" */
void words_bytes(buffer *out, uint64_t bytes);
void words_plural(buffer *out, uint64_t count, const char *noun); /* "1,000 puzzles" */

/* The status, or "unverified" for an entry that did not fail but has such answers. */
const char *words_entry_status(const result_entry *entry);

/* The verified time, or else the status. */
void words_entry_outcome(buffer *out, const result_entry *entry);

/* The cells of an entry's row. They add nothing where there is nothing to say, and mark what a
 * timeout has made a bound with ≥ or ≤. */
void words_entry_name(buffer *out, const result_entry *entry); /* "dlx", or "dlx (new)" */
void words_entry_time(buffer *out, const result_entry *entry);
void words_entry_spread(buffer *out, const result_entry *entry);
void words_entry_rate(buffer *out, const result_entry *entry);
void words_entry_ratio(buffer *out, const result_entry *entry);
void words_entry_guesses(buffer *out, const result_entry *entry);
void words_entry_coverage(buffer *out, const result_entry *entry);
void words_entry_answers(buffer *out, const result_entry *entry);
void words_entry_clues(buffer *out, const result_entry *entry);
void words_entry_unique(buffer *out, const result_entry *entry);

/* What a row cannot show, as a sentence without its subject: why it is unsupported, counts that
 * stayed unverified, hidden threads. */
void words_entry_remarks(buffer *out, const result_entry *entry);

void words_dataset(buffer *out, const result_dataset *set); /* "1,000 puzzles, 9×9, limit 2" */

/* "dlx on hard, line 17: wrong". Labels in these are not escaped. */
void words_failure_title(buffer *out, const result_entry *entry, const result_failure *failure);

/* What the marks in the result's rankings mean; each sentence ends with a space. */
void words_legend(buffer *out, const result_set *result);

/* "sbench 1.0.0 on PROCESSOR, seed 1, commit 0123abc". A + marks uncommitted changes. */
void words_origin(buffer *out, const result_set *result);

#endif
