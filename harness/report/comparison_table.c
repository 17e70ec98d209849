#include "report/comparison_table.h"

#include "report/profile_table.h"
#include "report/words.h"
#include "result/passing.h"
#include "result/unverified.h"

#include <string.h>

const result_entry *comparison_failed_side(const result_set *result, const result_comparison *one) {
    const result_entry *old = result_side(result, one, false);
    const result_entry *newer = result_side(result, one, true);
    return newer && result_entry_failed(newer) ? newer
           : old && result_entry_failed(old)   ? old
                                               : NULL;
}

const char *words_comparison_dataset(const result_comparison *one) {
    return one->dataset ? one->dataset : "generating";
}

void words_versions(buffer *out, const result_set *result, const result_comparison *one) {
    if (!result->against || strcmp(one->old_label, one->new_label) != 0) {
        buffer_format(out, "%s → ", one->old_label);
    }
    buffer_text(out, one->new_label);
}

void words_verdict(buffer *out, const result_set *result, const result_comparison *one) {
    const result_entry *failed = comparison_failed_side(result, one);
    const double ratio = one->ratio.estimate;
    if (failed) {
        buffer_text(out, strcmp(failed->side, "old") == 0 ? "old " : "");
        buffer_text(out, result_status_name(failed->status));
    } else if (one->new_timeouts) {
        buffer_text(out, "new timeout");
    } else if (one->verdict >= VERDICT_FASTER && interval_exists(one->ratio)) {
        if (ratio > 0.5 && ratio < 2) {
            words_percent(out, fabs(ratio - 1));
        } else {
            words_ratio(out, fmax(ratio, 1 / ratio));
        }
        buffer_format(out, " %s", result_verdict_name(one->verdict));
    } else {
        buffer_text(out, result_verdict_name(one->verdict));
    }
}

void words_slower_puzzle(buffer *out, const result_slower_puzzle *puzzle) {
    buffer_format(out, "line %ju: ", (uintmax_t)puzzle->line);
    words_time(out, puzzle->old_ns);
    buffer_text(out, " → ");
    words_time(out, puzzle->new_ns);
}

void words_comparison_legend(buffer *out, const result_set *result) {
    buffer_text(out, "The ratio is new time over old.");
    uint64_t shortest = UINT64_MAX;
    for (EACH(one, result->comparisons, result->comparison_count)) {
        shortest =
            one->longest_life && one->dataset ? LESSER(shortest, one->longest_life) : shortest;
    }
    if (shortest != UINT64_MAX) {
        buffer_text(out, " Ageing was checked over at least ");
        words_plural(out, shortest, "puzzle");
        buffer_text(out, " in one process.");
    }
    buffer_format(out,
                  " The intervals hold together with %g%% confidence, and the threshold is %g%%.",
                  100 * (1 - VERDICT_ALPHA), 100 * result->settings.threshold);
}

static void add_ratio(buffer *out, double ratio) {
    if (ratio < 0.001 || ratio >= 99999.5) {
        buffer_format(out, "%.1e", ratio);
    } else {
        buffer_format(out, "%.*f", ratio < 0.1 ? 4 : ratio < 10 ? 3 : ratio < 1000 ? 1 : 0, ratio);
    }
}

static void add_interval(buffer *out, interval ratio) {
    if (ratio.high > 1e5 * ratio.estimate) {
        buffer_text(out, "unknown");
    } else if (ratio.high > ratio.low) {
        add_ratio(out, ratio.low);
        buffer_text(out, " to ");
        add_ratio(out, ratio.high);
    }
}

static void add_advice(buffer *out, const result_comparison *one) {
    if (!(one->detectable < 100)) {
        buffer_join(out, "; ", "too few measurements fit into the budget; raise --time");
        return;
    }
    buffer_join(out, "; ", "a change of ");
    words_percent(out, one->detectable);
    const double seconds = (double)one->needed_ns / 1e9;
    const double step = pow(10, floor(log10(seconds)));
    buffer_format(out, " would have shown; --time %.12gs should settle it",
                  ceil(seconds / step) * step);
}

static void add_counters(buffer *out, const result_comparison *one) {
    for (EACH(counter, one->counters, one->counter_count)) {
        const double gain = counter->new_value - counter->old_value;
        if (gain == 0 && one->verdict >= VERDICT_FASTER && counter->old_value > 0) {
            buffer_join(out, "; ", counter->name);
            buffer_text(out, " unchanged");
        } else if (fabs(gain) > 0) {
            buffer_join(out, "; ", counter->name);
            buffer_char(out, ' ');
            words_amount(out, counter->old_value);
            buffer_text(out, " → ");
            words_amount(out, counter->new_value);
            if (fabs(gain) < 0.9 * counter->old_value) {
                buffer_text(out, gain > 0 ? " (+" : " (");
                words_percent(out, gain / counter->old_value);
                buffer_char(out, ')');
            }
        }
    }
}

static void add_unverified(buffer *out, const result_entry *side) {
    if (side->unverified) {
        buffer_join(out, " and ", "");
        words_plural(out, side->unverified, "answer");
        buffer_format(out, " of the %s version", side->side);
    }
}

static void add_remarks(buffer *out, const result_set *result, const result_comparison *one,
                        const result_entry *old, const result_entry *newer) {
    if (unverified_prevents_verdict(result, one)) {
        add_unverified(out, old);
        add_unverified(out, newer);
        buffer_text(out, " could not be verified, so there is no verdict");
    } else if (one->note) {
        buffer_text(out, one->note);
    }
    const result_entry *unfit = newer->status == STATUS_UNSUPPORTED ? newer : old;
    if (unfit->status == STATUS_UNSUPPORTED && unfit->note) {
        buffer_join(out, ": ", unfit->note);
    }
    if (one->needed_ns) {
        add_advice(out, one);
    }
    add_counters(out, one);
    words_hardware_changes(out, old, newer);
    if (isfinite(old->startup_ns + newer->startup_ns)) {
        buffer_join(out, "; ", "start-up, which is not judged, ");
        words_time(out, old->startup_ns);
        buffer_text(out, " → ");
        words_time(out, newer->startup_ns);
    }
    if (fmax(old->setup_ns, newer->setup_ns) >= WORDS_NOTABLE_SETUP_NS &&
        isfinite(old->setup_ns + newer->setup_ns)) {
        buffer_join(out, "; ", "set-up, which is not judged, ");
        words_time(out, old->setup_ns);
        buffer_text(out, " → ");
        words_time(out, newer->setup_ns);
    }
    if (one->dataset && interval_exists(one->ratio) && !one->new_timeouts &&
        newer->covered < newer->items) {
        buffer_join(out, "; ", "covered ");
        words_entry_coverage(out, newer);
        buffer_text(out, " of the puzzles");
    }
}

/* A damaged result may lack the entry of a side, which is then shown as not measured. */
static const result_entry *side_or_blank(const result_set *result, const result_comparison *one,
                                         bool is_new) {
    static const result_entry blank = {
        .ns_per_item = {NAN, NAN, NAN}, .startup_ns = NAN, .setup_ns = NAN};
    const result_entry *entry = result_side(result, one, is_new);
    return entry ? entry : &blank;
}

void comparison_fill_row(table_row *row, const result_set *result, const result_comparison *one) {
    static const tint by_verdict[] = {TINT_WARN, TINT_NONE, TINT_GOOD, TINT_BAD};
    const result_entry *old = side_or_blank(result, one, false);
    const result_entry *newer = side_or_blank(result, one, true);
    const result_entry *failed = comparison_failed_side(result, one);
    row->tint = failed && passing_entry_fails(result, failed) ? TINT_BAD : by_verdict[one->verdict];
    table_add_text(row, ROLE_NAME, "dataset", words_comparison_dataset(one));
    words_entry_time(table_add_cell(row, ROLE_NUMBER, "old"), old);
    words_entry_time(table_add_cell(row, ROLE_NUMBER, "new"), newer);
    buffer *ratio = table_add_cell(row, ROLE_NUMBER, "ratio");
    if (interval_exists(one->ratio)) {
        buffer_text(ratio, !old->timed_out == !newer->timed_out ? ""
                           : newer->timed_out                   ? "≥"
                                                                : "≤");
        add_ratio(ratio, one->ratio.estimate);
    }
    add_interval(table_add_cell(row, ROLE_NUMBER, "interval"), one->ratio);
    words_verdict(table_add_cell(row, ROLE_VERDICT, "verdict"), result, one);
    buffer *memory = table_add_cell(row, ROLE_DETAIL, "peak memory");
    if (old->peak_memory && newer->peak_memory) {
        words_bytes(memory, old->peak_memory);
        buffer_text(memory, " → ");
        words_bytes(memory, newer->peak_memory);
    }
    add_remarks(&row->note, result, one, old, newer);
}

static bool same_versions(const result_comparison *one, const result_comparison *other) {
    return strcmp(one->old_label, other->old_label) == 0 &&
           strcmp(one->new_label, other->new_label) == 0;
}

bool version_pair_next(version_pair *pair, const result_set *result, size_t *next) {
    *pair = (version_pair){0};
    for (; !pair->table.row_count && *next < result->comparison_count; ++*next) {
        const result_comparison *first = &result->comparisons[*next];
        size_t count = 0;
        for (EACH(one, result->comparisons, result->comparison_count)) {
            if (!same_versions(first, one)) {
                continue;
            }
            if (one < first) {
                break; /* This pair has been returned already. */
            }
            *APPEND(pair->comparisons, count) = one;
            comparison_fill_row(table_add_row(&pair->table, TINT_NONE), result, one);
        }
    }
    return pair->table.row_count > 0;
}

void version_pair_free(version_pair *pair) {
    table_free(&pair->table);
    free(pair->comparisons);
}
