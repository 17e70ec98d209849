#include "report/words.h"

#include "base/text.h"

#include <string.h>

/* Adds three significant digits, or from 100 on the whole number. */
static void add_digits(buffer *out, double value) {
    if (value >= 99.95) {
        text_add_count(out, (uint64_t)fmin(value + 0.5, 1e19));
    } else {
        buffer_format(out, "%.*f", value >= 9.995 ? 1 : 2, value);
    }
}

static void add_scaled(buffer *out, double value, const char *const *units, size_t count) {
    size_t unit = 0;
    for (; unit + 1 < count && value >= 999.5; unit++) {
        value /= 1000;
    }
    add_digits(out, value);
    buffer_text(out, units[unit]);
}

void words_time(buffer *out, double ns) {
    static const char *const units[] = {" ns", " µs", " ms", " s"};
    add_scaled(out, ns, units, COUNT_OF(units));
}

void words_amount(buffer *out, double value) {
    static const char *const units[] = {"", "k", "M", "G", "T"};
    if (value == 0) {
        buffer_char(out, '0');
    } else if (value < 0.01) {
        buffer_format(out, "%.2g", value);
    } else {
        add_scaled(out, value, units, COUNT_OF(units));
    }
}

void words_count(buffer *out, double count) {
    if (count < 10000) {
        text_add_count(out, (uint64_t)count);
    } else {
        words_amount(out, count);
    }
}

void words_ratio(buffer *out, double ratio) {
    const double step = ratio >= 1000 ? pow(10, floor(log10(ratio)) - 2) : 0;
    if (ratio >= 999500) {
        words_amount(out, ratio);
    } else {
        add_digits(out, step > 0 ? round(ratio / step) * step : ratio);
    }
    buffer_text(out, "×");
}

void words_percent(buffer *out, double fraction_of_one) {
    const double percent = 100 * fraction_of_one;
    const double size = fabs(percent);
    buffer_format(out, "%.*f%%", size >= 9.95 || size == 0 ? 0 : size >= 0.995 ? 1 : 2, percent);
}

void words_bytes(buffer *out, uint64_t bytes) {
    if (bytes) {
        add_digits(out, (double)bytes / (1 << 20));
        buffer_text(out, " MB");
    }
}

void words_plural(buffer *out, uint64_t count, const char *noun) {
    text_add_count(out, count);
    buffer_format(out, " %s%s", noun, count == 1 ? "" : text_ends(noun, "sh") ? "es" : "s");
}

void words_share(buffer *out, double share) {
    if (share > 0.99 && share < 1) {
        buffer_text(out, ">99%");
    } else if (share > 0 && share < 0.0001) {
        buffer_text(out, "<0.01%");
    } else {
        words_percent(out, share);
    }
}

const char *words_entry_status(const result_entry *entry) {
    return result_entry_unverified(entry) ? "unverified" : result_status_name(entry->status);
}

tint words_entry_tint(const result_entry *entry) {
    static const tint by_status[] = {TINT_NONE, TINT_DIM, TINT_WARN, TINT_BAD, TINT_BAD};
    return result_entry_unverified(entry) ? TINT_WARN : by_status[entry->status];
}

void words_entry_name(buffer *out, const result_entry *entry) {
    buffer_text(out, entry->strategy);
    if (entry->side) {
        buffer_format(out, " (%s)", entry->side);
    }
}

void words_entry_time(buffer *out, const result_entry *entry) {
    if (interval_exists(entry->ns_per_item)) {
        buffer_text(out, entry->status == STATUS_TIMEOUT ? "≥" : "");
        words_time(out, entry->ns_per_item.estimate);
    }
}

void words_entry_outcome(buffer *out, const result_entry *entry) {
    if (interval_exists(entry->ns_per_item) && !entry->unverified) {
        words_entry_time(out, entry);
        buffer_text(out, entry->cold ? " (cold)" : "");
    } else {
        buffer_text(out, words_entry_status(entry));
    }
}

void words_entry_ratio(buffer *out, const result_entry *entry) {
    if (isfinite(entry->ratio_to_fastest) && interval_exists(entry->ns_per_item)) {
        buffer_text(out, entry->status == STATUS_TIMEOUT ? "≥" : "");
        words_ratio(out, entry->ratio_to_fastest);
    }
}

void words_entry_coverage(buffer *out, const result_entry *entry) {
    if (entry->status != STATUS_UNSUPPORTED && entry->items) {
        words_share(out, (double)entry->covered / (double)entry->items);
    }
}

void words_entry_answers(buffer *out, const result_entry *entry) {
    if (entry->status == STATUS_TIMEOUT) {
        words_plural(out, entry->timed_out, "timeout");
    } else if (entry->status == STATUS_UNSUPPORTED) {
        buffer_text(out, "unsupported");
    } else {
        const uint64_t passed = entry->unverified ? entry->unverified : entry->checked;
        const bool failed = result_entry_failed(entry);
        words_count(out, (double)(failed ? result_fault_count(entry, entry->status) : passed));
        buffer_format(out, " %s", words_entry_status(entry));
    }
}

void words_entry_remarks(buffer *out, const result_entry *entry) {
    if (entry->claims && !result_entry_failed(entry)) {
        buffer_format(out, "%s%s", entry->unverified ? "claimed: " : "", entry->claims);
    }
    for (size_t i = 0; !entry->dataset && entry->status == STATUS_OK && i < entry->counter_count;
         i++) {
        if (entry->counters[i].number > 0) {
            buffer_join(out, "; ", "");
            words_amount(out, entry->counters[i].number);
            buffer_format(out, " %s each", entry->counters[i].name);
        }
    }
    if (entry->counts_only && entry->status != STATUS_UNSUPPORTED) {
        buffer_join(out, "; ", "only counts, and gives no solutions");
    }
    if (entry->cold) {
        buffer_join(out, "; ", "cold, since its time was still falling");
    }
    if (entry->note) {
        buffer_join(out, "; ", entry->note);
    }
    if (isfinite(entry->startup_ns)) {
        buffer_join(out, "; ", "each start takes another ");
        words_time(out, entry->startup_ns);
    }
    if (entry->setup_ns >= WORDS_NOTABLE_SETUP_NS) {
        buffer_join(out, "; ", "each worker's set-up takes another ");
        words_time(out, entry->setup_ns);
    }
    if (result_entry_unverified(entry)) {
        buffer_join(out, "; ", "");
        words_plural(out, entry->unverified, "answer");
        buffer_format(out, " could not be verified, so it has no %s%s",
                      entry->checked ? "" : "time and no ", entry->side ? "verdict" : "rank");
    }
    /* Processor time includes the worker's own bookkeeping, which shows beside very short calls. */
    const double extra_ns = entry->cpu_ns_per_item - 1.5 * entry->ns_per_item.estimate;
    if (entry->status == STATUS_OK && extra_ns > 500) {
        buffer_join(out, "; ", "used several cores: processor time is ");
        words_time(out, entry->cpu_ns_per_item);
    }
}

void words_dataset(buffer *out, const result_dataset *set) {
    words_plural(out, set->items, set->pencilmarks ? "pencilmark puzzle" : "puzzle");
    buffer_format(out, ", %ju×%ju, limit ", (uintmax_t)set->side, (uintmax_t)set->side);
    text_add_count(out, set->limit);
    if (set->host) {
        buffer_format(out, ", on %s", set->host);
    }
}

void words_failure_title(buffer *out, const result_entry *entry, const result_failure *failure) {
    words_entry_name(out, entry);
    if (entry->dataset) {
        buffer_format(out, " on %s", entry->dataset);
    }
    if (failure->line) {
        buffer_format(out, ", %s %ju", entry->dataset || failure->output_line ? "line" : "board",
                      (uintmax_t)failure->line);
    }
    buffer_format(out, ": %s", result_status_name(failure->kind));
}

const char *words_failure_puzzle(const result_failure *failure) {
    const char *puzzle = failure->puzzle;
    return puzzle && failure->replay && strstr(failure->replay, puzzle) ? NULL : puzzle;
}

void words_legend(buffer *out, const result_set *result) {
    bool timed = false;
    bool partial = false;
    bool bounded = false;
    bool took_turns = false;
    for (EACH(entry, result->entries, result->entry_count)) {
        timed |= entry->status == STATUS_OK && interval_exists(entry->ns_per_item) && !entry->side;
        partial |=
            !entry->side && interval_exists(entry->ns_per_item) && entry->covered < entry->items;
        bounded |= entry->status == STATUS_TIMEOUT;
        took_turns |= entry->margin_count && result_entry_may_be_ranked(entry);
    }
    buffer_text(out, timed ? "± is a 95% interval (rough: over 50%)" : "");
    buffer_text(out, !timed                  ? ""
                     : result->dataset_count ? "; solvers within noise share a rank. "
                                             : ". ");
    buffer_text(out, took_turns
                         ? "Close solvers took turns, which tells them apart better than ± does. "
                         : "");
    buffer_text(out, partial ? "Below 100% covered, the time budget ran out, and time and ratio "
                               "hold for the covered puzzles only. "
                             : "");
    buffer_text(out, bounded ? "≥ and ≤ are bounds: some puzzles timed out. " : "");
}

void words_origin(buffer *out, const result_set *result) {
    const char *cpu = result->host.cpu ? result->host.cpu : "an unknown processor";
    buffer_format(out, "sbench %s on %s, seed %ju", result->version ? result->version : "",
                  result_has_several_hosts(result) ? "several machines" : cpu,
                  (uintmax_t)result->settings.seed);
    if (result->commit) {
        buffer_format(out, ", commit %.7s%s", result->commit, result->dirty ? "+" : "");
    }
}
