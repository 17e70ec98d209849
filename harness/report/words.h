/* Numbers and entries in words, the same in every report. A function that takes `out` adds its
 * words to it, unescaped, and adds nothing where there is nothing to say. */
#pragma once

#include "report/table.h"
#include "result/result.h"

/* Any fresh worker pays a little for its page faults, so a shorter set-up gets no remark. */
#define WORDS_NOTABLE_SETUP_NS 1e6

void words_time(buffer *out, double ns);      /* "12.3 µs": three digits and a unit that fits */
void words_amount(buffer *out, double value); /* "0.62", "417k", "11.1M" */
void words_count(buffer *out, double count);  /* "9,999", "10.0k" */
void words_ratio(buffer *out, double ratio);  /* "4.30×", "12,300×" */
void words_percent(buffer *out, double fraction_of_one); /* "1.2%" */
void words_share(buffer *out, double share);   /* a percentage that never rounds to 0% or 100% */
void words_bytes(buffer *out, uint64_t bytes); /* "12.5 MB"; 0 stands for unknown */
void words_plural(buffer *out, uint64_t count, const char *noun); /* "1,000 puzzles" */

/* The status, or "unverified" for an entry that did not fail but has such answers. */
const char *words_entry_status(const result_entry *entry);
tint words_entry_tint(const result_entry *entry);

/* A time or a ratio starts with ≥ where a timeout has made it a lower bound. */
void words_entry_name(buffer *out, const result_entry *entry); /* "dlx", or "dlx (new)" */
void words_entry_time(buffer *out, const result_entry *entry);
void words_entry_outcome(buffer *out, const result_entry *entry); /* a verified time, or why not */
void words_entry_ratio(buffer *out, const result_entry *entry);
void words_entry_coverage(buffer *out, const result_entry *entry);
void words_entry_answers(buffer *out, const result_entry *entry); /* "2,000 ok", "3 wrong" */

/* Adds to an empty buffer what a row cannot show, such as why the entry has no rank. */
void words_entry_remarks(buffer *out, const result_entry *entry);

void words_dataset(buffer *out, const result_dataset *set); /* "1,000 puzzles, 9×9, limit 2" */

/* "dlx on hard, line 17: wrong" */
void words_failure_title(buffer *out, const result_entry *entry, const result_failure *failure);

/* The failure's puzzle, or NULL if it has none or its replay command already shows it. */
const char *words_failure_puzzle(const result_failure *failure);

/* Explains the marks in the result's rankings. Each sentence ends with a space. */
void words_legend(buffer *out, const result_set *result);

/* "sbench 1.0.0 on PROCESSOR, seed 1, commit 0123abc". A + marks uncommitted changes. */
void words_origin(buffer *out, const result_set *result);
