#include "report/profile_table.h"

#include "base/path.h"
#include "base/text.h"
#include "report/words.h"

#include <string.h>

/* Rows with a smaller share of the time are left out. */
#define LEAST_SHARE 0.002

static const char *item_of(const char *dataset) {
    return dataset ? "puzzle" : "board";
}

static void add_time(buffer *out, double ns) {
    if (ns > 0) {
        words_time(out, ns);
    } else {
        buffer_char(out, '0');
    }
}

static void add_share(buffer *out, double ns, const result_entry *entry) {
    const double share = ns / entry->ns_per_item.estimate;
    if (isfinite(share)) {
        words_percent(out, share);
    }
}

static void add_time_cells(table_row *row, double ns, const result_entry *entry) {
    add_time(table_add_cell(row, ROLE_TIME, entry->dataset ? "per puzzle" : "per board"), ns);
    add_share(table_add_cell(row, ROLE_NUMBER, "share"), ns, entry);
}

table profile_function_table(const result_entry *entry, size_t most) {
    table rows = {0};
    for (EACH(function, entry->functions, LESSER(entry->function_count, most))) {
        if (function->ns_per_item >= LEAST_SHARE * entry->ns_per_item.estimate) {
            table_row *row = table_add_row(&rows, TINT_NONE);
            table_add_text(row, ROLE_NAME, "function", function->name);
            add_time_cells(row, function->ns_per_item, entry);
            add_share(table_add_cell(row, ROLE_NUMBER, "with callees"), function->total_ns, entry);
        }
    }
    return rows;
}

/* A lambda or a closure has no name of its own, so it keeps that of its function. */
const char *words_short_function(const char *name) {
    const char *start = name;
    for (const char *at = name; (at = strstr(at, "::")); at += 2) {
        if (at[2] && at[2] != '{' && !text_starts(at + 2, "operator()")) {
            start = at + 2;
        }
    }
    return start;
}

static void add_line(buffer *out, const char *file, uint64_t line) {
    if (file) {
        buffer_format(out, "%s:%ju", path_name(file), (uintmax_t)line);
    }
}

table profile_line_table(const result_entry *entry, size_t most) {
    table rows = {0};
    for (EACH(line, entry->lines, LESSER(entry->line_count, most))) {
        if (line->ns_per_item >= LEAST_SHARE * entry->ns_per_item.estimate) {
            table_row *row = table_add_row(&rows, TINT_NONE);
            buffer *name = table_add_cell(row, ROLE_NAME, "line");
            add_line(name, line->file, line->line);
            buffer_format(name, " in %s", words_short_function(line->function));
            add_time_cells(row, line->ns_per_item, entry);
        }
    }
    return rows;
}

void words_time_change(buffer *out, double ns) {
    buffer_text(out, ns > 0 ? "+" : ns < 0 ? "-" : "");
    add_time(out, fabs(ns));
}

table profile_change_table(const result_comparison *one, size_t most) {
    table rows = {0};
    for (EACH(function, one->functions, LESSER(one->function_count, most))) {
        const double gain = function->new_ns - function->old_ns;
        table_row *row = table_add_row(&rows, gain > 0 ? TINT_BAD : TINT_GOOD);
        table_add_text(row, ROLE_NAME, "function", function->name);
        add_time(table_add_cell(row, ROLE_NUMBER, "old"), function->old_ns);
        add_time(table_add_cell(row, ROLE_NUMBER, "new"), function->new_ns);
        words_time_change(table_add_cell(row, ROLE_TIME, "change"), gain);
        buffer *line = table_add_cell(row, ROLE_WORDS, "dearest line");
        add_line(line, function->file, function->line);
        buffer_text(line, function->file && gain < 0 ? " (old)" : "");
        buffer_text(&row->note, function->note ? function->note : "");
    }
    return rows;
}

bool ranking_adds_to_profiles(const ranking *order) {
    const result_entry *first = order->places->entry;
    return order->count > 1 || !first->function_count || !result_entry_may_be_ranked(first);
}

void words_profile_title(buffer *out, const result_entry *entry) {
    buffer_text(out, entry->strategy);
    if (entry->dataset) {
        buffer_format(out, " on %s", entry->dataset);
    }
}

static void add_counter_name(buffer *out, const char *name) {
    text_substitute(out, name, (const char *[]){"_", " ", NULL});
}

void words_profile_summary(buffer *out, const result_entry *entry) {
    words_entry_time(out, entry);
    for (EACH(counter, entry->hardware_counters, entry->hardware_counter_count)) {
        buffer_text(out, ", ");
        words_amount(out, counter->number);
        buffer_char(out, ' ');
        add_counter_name(out, counter->name);
    }
    buffer_format(out, " per %s; ", item_of(entry->dataset));
    words_plural(out, entry->samples, "sample");
}

void words_changes_title(buffer *out, const result_comparison *one) {
    buffer_format(out, "Why it is %s", result_verdict_name(one->verdict));
    if (one->dataset) {
        buffer_format(out, " on %s", one->dataset);
    }
    if (one->function_count) {
        buffer_format(out, ", per %s", item_of(one->dataset));
    }
}

void words_hardware_changes(buffer *out, const result_entry *old, const result_entry *newer) {
    for (EACH(after, newer->hardware_counters, newer->hardware_counter_count)) {
        const named_number *before = FIND(one, old->hardware_counters, old->hardware_counter_count,
                                          text_same(one->name, after->name));
        if (before) {
            buffer_join(out, "; ", "");
            add_counter_name(out, after->name);
            buffer_char(out, ' ');
            words_amount(out, before->number);
            buffer_text(out, " → ");
            words_amount(out, after->number);
        }
    }
}
