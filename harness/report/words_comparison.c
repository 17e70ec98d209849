#include "report/words_comparison.h"

#include "report/words.h"
#include "result/unverified.h"

#include <string.h>

change change_at(const result_set *result, size_t index) {
    const result_comparison *one = &result->comparisons[index];
    return (change){result, one, result_side(result, one, false), result_side(result, one, true)};
}

bool change_is_of_pair(const result_comparison *one, const result_comparison *other) {
    return strcmp(one->old_label, other->old_label) == 0 &&
           strcmp(one->new_label, other->new_label) == 0;
}

bool change_failed(const change *self) {
    return (self->old && result_entry_failed(self->old)) ||
           (self->new &&result_entry_failed(self->new));
}

void change_pair(buffer *out, const change *self) {
    const result_comparison *one = self->comparison;
    if (!self->result->against || strcmp(one->old_label, one->new_label) != 0) {
        buffer_format(out, "%s → ", one->old_label);
    }
    buffer_text(out, one->new_label);
}

void change_place(buffer *out, const change *self) {
    buffer_text(out, self->comparison->dataset ? self->comparison->dataset : "generating");
}

void change_verdict(buffer *out, const change *self) {
    const result_comparison *one = self->comparison;
    const double ratio = one->ratio.estimate;
    if (change_failed(self)) {
        const bool is_new = self->new &&result_entry_failed(self->new);
        buffer_format(out, "%s%s", is_new ? "" : "old ",
                      result_status_name((is_new ? self->new : self->old)->status));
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

static void add_ratio(buffer *out, double ratio) {
    if (ratio < 0.001 || ratio >= 99999.5) {
        buffer_format(out, "%.1e", ratio);
    } else {
        buffer_format(out, "%.*f", ratio < 0.1 ? 4 : ratio < 10 ? 3 : ratio < 1000 ? 1 : 0, ratio);
    }
}

static void write_old(buffer *out, const change *self) {
    if (self->old) {
        words_entry_time(out, self->old);
    }
}

static void write_new(buffer *out, const change *self) {
    if (self->new) {
        words_entry_time(out, self->new);
    }
}

static void write_ratio(buffer *out, const change *self) {
    if (interval_exists(self->comparison->ratio)) {
        const bool old_late = self->old && self->old->timed_out;
        const bool new_late = self->new && self->new->timed_out;
        buffer_text(out, new_late == old_late ? "" : new_late ? "≥" : "≤");
        add_ratio(out, self->comparison->ratio.estimate);
    }
}

static void write_interval(buffer *out, const change *self) {
    const interval ratio = self->comparison->ratio;
    if (ratio.high > 1e5 * ratio.estimate) {
        buffer_text(out, "unknown");
    } else if (ratio.high > ratio.low) {
        add_ratio(out, ratio.low);
        buffer_text(out, " to ");
        add_ratio(out, ratio.high);
    }
}

const change_column change_columns[] = {
    {"old", write_old, true},           {"new", write_new, true},
    {"ratio", write_ratio, true},       {"interval", write_interval, true},
    {"verdict", change_verdict, false}, {NULL, NULL, false},
};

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
    for (size_t at = 0; at < one->counter_count; at++) {
        const result_counter_change *counter = &one->counters[at];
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

void change_remarks(buffer *out, const change *self) {
    const result_comparison *one = self->comparison;
    buffer all = {0};
    if (unverified_prevents_verdict(self->result, one)) {
        add_unverified(&all, self->old);
        add_unverified(&all, self->new);
        buffer_text(&all, " could not be verified, so there is no verdict");
    } else if (one->note) {
        buffer_text(&all, one->note);
    }
    if (one->needed_ns) {
        add_advice(&all, one);
    }
    add_counters(&all, one);
    if (self->old && self->new &&isfinite(self->old->startup_ns + self->new->startup_ns)) {
        buffer_join(&all, "; ", "start-up, which is not judged, ");
        words_time(&all, self->old->startup_ns);
        buffer_text(&all, " → ");
        words_time(&all, self->new->startup_ns);
    }
    if (self->new && one->dataset && interval_exists(one->ratio) && !one->new_timeouts &&
        self->new->covered < self->new->items) {
        buffer_join(&all, "; ", "covered ");
        words_entry_coverage(&all, self->new);
        buffer_text(&all, " of the puzzles");
    }
    buffer_text(out, buffer_string(&all));
    buffer_free(&all);
}

void change_slower_puzzle(buffer *out, const result_slower_puzzle *puzzle) {
    buffer_format(out, "line %ju: ", (uintmax_t)puzzle->line);
    words_time(out, puzzle->old_ns);
    buffer_text(out, " → ");
    words_time(out, puzzle->new_ns);
}

void change_legend(buffer *out, const result_set *result) {
    buffer_format(out,
                  "The ratio is new time over old. The intervals hold together with %g%% "
                  "confidence, and the threshold is %g%%.",
                  100 * (1 - VERDICT_ALPHA), 100 * result->settings.threshold);
}
