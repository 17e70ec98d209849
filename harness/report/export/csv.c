/* A row for each result, with plain numbers. A comparison stands in the row of its new side,
 * and the warnings stand in the first row. */
#include "base/text.h"
#include "report/escape.h"
#include "report/export/export.h"
#include "report/words.h"

/* Writes each cell's title instead of its value while `titles` is set, so the header always
 * matches the rows. */
typedef struct row {
    buffer *out;
    bool titles;
} row;

static void text(const row *self, const char *title, const char *value) {
    escape_csv(self->out, self->titles ? title : value ? value : "");
    buffer_char(self->out, ',');
}

static void number(const row *self, const char *title, double value) {
    if (self->titles || !isfinite(value)) {
        text(self, title, NULL);
    } else {
        buffer_format(self->out, value == floor(value) ? "%.0f," : "%.9g,", value);
    }
}

static const result_comparison *comparison_of(const result_set *result, const result_entry *entry) {
    if (!text_same(entry->side, "new")) {
        return NULL;
    }
    return FIND(one, result->comparisons, result->comparison_count,
                text_same(entry->strategy, one->new_label) &&
                    result_entry_is_of(entry, one->dataset));
}

static void write_times(const row *to, const result_entry *entry) {
    const bool timed = interval_exists(entry->ns_per_item);
    const bool bound = entry->status == STATUS_TIMEOUT;
    const double if_timed = entry->latency.items ? 1 : NAN;
    number(to, "ns_per_item", entry->ns_per_item.estimate);
    number(to, "ns_low", entry->ns_per_item.low);
    number(to, "ns_high", bound ? NAN : entry->ns_per_item.high);
    text(to, "lower_bound", !timed ? NULL : bound ? "true" : "false");
    number(to, "ratio_to_fastest", entry->ratio_to_fastest);
    number(to, "cpu_ns_per_item", entry->cpu_ns_per_item);
    number(to, "startup_ns", entry->startup_ns);
    number(to, "median_ns", if_timed * entry->latency.median_ns);
    number(to, "p99_ns", if_timed * entry->latency.p99_ns);
    number(to, "worst_ns", if_timed * entry->latency.worst_ns);
}

static void write_row(const row *to, const result_set *result, const result_entry *entry) {
    const result_comparison *comparison = comparison_of(result, entry);
    const interval ratio = comparison ? comparison->ratio : NO_INTERVAL;
    text(to, "kind", entry->kind == KIND_SOLVER ? "solver" : "generator");
    text(to, "strategy", entry->strategy);
    text(to, "dataset", entry->dataset);
    text(to, "side", entry->side);
    text(to, "status", words_entry_status(entry));
    number(to, "items", (double)entry->items);
    number(to, "covered", (double)entry->covered);
    number(to, "checked", (double)entry->checked);
    number(to, "unverified", (double)entry->unverified);
    number(to, "wrong", (double)entry->wrong);
    number(to, "crashed", (double)entry->crashed);
    number(to, "timed_out", (double)entry->timed_out);
    write_times(to, entry);
    number(to, "guesses", result_counter(entry, "guesses"));
    number(to, "peak_memory", (double)entry->peak_memory);
    text(to, "old", comparison ? comparison->old_label : NULL);
    text(to, "verdict", comparison ? result_verdict_name(comparison->verdict) : NULL);
    number(to, "ratio", ratio.estimate);
    number(to, "ratio_low", ratio.low);
    number(to, "ratio_high", comparison && comparison->new_timeouts ? NAN : ratio.high);
    text(to, "host", entry->host ? entry->host : result->host.name);
    text(to, "commit", result->commit);
    text(to, "started", result->started);
    text(to, "cold", entry->cold ? "true" : "false");
    text(to, "counts_only", entry->counts_only ? "true" : "false");
    AUTO_FREE char *warnings = entry == result->entries ? export_warnings(result) : NULL;
    text(to, "warnings", warnings);
    to->out->data[to->out->length - 1] = '\n';
}

void report_csv(const report_input *input, buffer *out) {
    write_row(&(row){out, true}, &(result_set){0}, &(result_entry){0});
    for (EACH(result, input->results, input->count)) {
        for (EACH(entry, result->entries, result->entry_count)) {
            write_row(&(row){out, false}, result, entry);
        }
    }
}
