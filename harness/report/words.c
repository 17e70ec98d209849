#include "report/words.h"

#include "base/text.h"

/* Three significant digits, or the whole number from 100 on. */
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
    add_digits(out, (double)bytes / (1 << 20));
    buffer_text(out, " MB");
}

void words_plural(buffer *out, uint64_t count, const char *noun) {
    text_add_count(out, count);
    buffer_format(out, " %s%s", noun, count == 1 ? "" : text_ends(noun, "sh") ? "es" : "s");
}

/* A share that is not all or nothing must not round to either. */
static void add_share(buffer *out, double share) {
    if (share > 0.99 && share < 1) {
        buffer_text(out, ">99%");
    } else if (share > 0 && share < 0.0001) {
        buffer_text(out, "<0.01%");
    } else {
        words_percent(out, share);
    }
}

static bool start_figure(buffer *out, const result_entry *entry, const char *bound) {
    const bool exists = interval_exists(entry->ns_per_item);
    buffer_text(out, exists && entry->status == STATUS_TIMEOUT ? bound : "");
    return exists;
}

void words_entry_name(buffer *out, const result_entry *entry) {
    buffer_text(out, entry->strategy);
    if (entry->side) {
        buffer_format(out, " (%s)", entry->side);
    }
}

void words_entry_time(buffer *out, const result_entry *entry) {
    if (start_figure(out, entry, "≥")) {
        words_time(out, entry->ns_per_item.estimate);
    }
}

const char *words_entry_status(const result_entry *entry) {
    return result_entry_unverified(entry) ? "unverified" : result_status_name(entry->status);
}

void words_entry_outcome(buffer *out, const result_entry *entry) {
    if (interval_exists(entry->ns_per_item) && !entry->unverified) {
        words_entry_time(out, entry);
    } else {
        buffer_text(out, words_entry_status(entry));
    }
}

void words_entry_spread(buffer *out, const result_entry *entry) {
    const interval time = entry->ns_per_item;
    const double spread = time.high / time.estimate - 1;
    if (spread > WORDS_ROUGH) {
        buffer_text(out, "rough");
    } else if (spread > 0) {
        buffer_format(out, "±%.*f%%", spread < 0.0995, fmax(100 * spread, 0.1));
    }
}

void words_entry_rate(buffer *out, const result_entry *entry) {
    if (start_figure(out, entry, "≤")) {
        words_amount(out, 1e9 / entry->ns_per_item.estimate);
    }
}

void words_entry_ratio(buffer *out, const result_entry *entry) {
    if (isfinite(entry->ratio_to_fastest) && start_figure(out, entry, "≥")) {
        words_ratio(out, entry->ratio_to_fastest);
    }
}

void words_entry_guesses(buffer *out, const result_entry *entry) {
    const double guesses = result_counter(entry, "guesses");
    if (isfinite(guesses) && entry->status == STATUS_OK) {
        words_amount(out, guesses);
    }
}

void words_entry_coverage(buffer *out, const result_entry *entry) {
    if (entry->status != STATUS_UNSUPPORTED && entry->items) {
        add_share(out, (double)entry->covered / (double)entry->items);
    }
}

static void add_tally(buffer *out, uint64_t count, const char *word) {
    if (count < 10000) {
        text_add_count(out, count);
    } else {
        words_amount(out, (double)count);
    }
    buffer_format(out, " %s", word);
}

void words_entry_answers(buffer *out, const result_entry *entry) {
    if (entry->status == STATUS_WRONG) {
        add_tally(out, entry->wrong, "wrong");
    } else if (entry->status == STATUS_CRASHED) {
        add_tally(out, entry->crashed, "crashed");
    } else if (entry->status == STATUS_TIMEOUT) {
        words_plural(out, entry->timed_out, "timeout");
    } else if (entry->status == STATUS_UNSUPPORTED) {
        buffer_text(out, "unsupported");
    } else if (entry->unverified) {
        add_tally(out, entry->unverified, "unverified");
    } else {
        add_tally(out, entry->checked, "ok");
    }
}

void words_entry_clues(buffer *out, const result_entry *entry) {
    if (isfinite(entry->unique_share)) {
        buffer_format(out, "%ju", (uintmax_t)entry->min_clues);
        if (entry->max_clues != entry->min_clues) {
            buffer_format(out, "-%ju", (uintmax_t)entry->max_clues);
        }
    }
}

void words_entry_unique(buffer *out, const result_entry *entry) {
    if (isfinite(entry->unique_share)) {
        add_share(out, entry->unique_share);
    }
}

void words_entry_remarks(buffer *out, const result_entry *entry) {
    buffer all = {0};
    if (entry->claims && !result_entry_failed(entry)) {
        buffer_format(&all, "%s%s", entry->unverified ? "claimed: " : "", entry->claims);
    }
    for (size_t i = 0; !entry->dataset && entry->status == STATUS_OK && i < entry->counter_count;
         i++) {
        if (entry->counters[i].number > 0) {
            buffer_join(&all, "; ", "");
            words_amount(&all, entry->counters[i].number);
            buffer_format(&all, " %s each", entry->counters[i].name);
        }
    }
    if (entry->note) {
        buffer_join(&all, "; ", entry->note);
    }
    if (isfinite(entry->startup_ns)) {
        buffer_join(&all, "; ", "each start takes another ");
        words_time(&all, entry->startup_ns);
    }
    if (result_entry_unverified(entry)) {
        buffer_join(&all, "; ", "");
        words_plural(&all, entry->unverified, "answer");
        buffer_format(&all, " could not be verified, so it has no %s%s",
                      entry->checked ? "" : "time and no ", entry->side ? "verdict" : "rank");
    }
    /* Processor time includes the worker's own bookkeeping, which shows beside very short calls. */
    const double extra_ns = entry->cpu_ns_per_item - 1.5 * entry->ns_per_item.estimate;
    if (entry->status == STATUS_OK && extra_ns > 500) {
        buffer_join(&all, "; ", "used several cores: processor time is ");
        words_time(&all, entry->cpu_ns_per_item);
    }
    buffer_text(out, buffer_string(&all));
    buffer_free(&all);
}

void words_dataset(buffer *out, const result_dataset *set) {
    words_plural(out, set->items, "puzzle");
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

void words_legend(buffer *out, const result_set *result) {
    bool timed = false;
    bool partial = false;
    bool bounded = false;
    for (size_t i = 0; i < result->entry_count; i++) {
        const result_entry *entry = &result->entries[i];
        timed |= entry->status == STATUS_OK && interval_exists(entry->ns_per_item) && !entry->side;
        partial |=
            !entry->side && interval_exists(entry->ns_per_item) && entry->covered < entry->items;
        bounded |= entry->status == STATUS_TIMEOUT;
    }
    buffer_text(out, timed ? "± is a 95% interval (rough: over 50%)" : "");
    buffer_text(out, !timed                  ? ""
                     : result->dataset_count ? "; solvers within noise share a rank. "
                                             : ". ");
    buffer_text(out, partial ? "Below 100% covered, the time budget ran out, and time and ratio "
                               "hold for the covered puzzles only. "
                             : "");
    buffer_text(out, bounded ? "≥ and ≤ are bounds: some puzzles timed out. " : "");
}

void words_origin(buffer *out, const result_set *result) {
    bool several = false;
    for (size_t i = 0; i < result->entry_count; i++) {
        several |= result->entries[i].host != NULL;
    }
    const char *cpu = result->host.cpu ? result->host.cpu : "an unknown processor";
    buffer_format(out, "sbench %s on %s, seed %ju", result->version ? result->version : "",
                  several ? "several machines" : cpu, (uintmax_t)result->settings.seed);
    if (result->commit) {
        buffer_format(out, ", commit %.7s%s", result->commit, result->dirty ? "+" : "");
    }
}
