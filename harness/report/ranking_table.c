#include "report/ranking_table.h"

#include "base/text.h"
#include "report/sweep_words.h"
#include "report/words.h"

#define ROUGH 0.5 /* An interval that reaches further above its estimate is just called rough. */

static void add_spread(buffer *out, interval time) {
    const double spread = time.high / time.estimate - 1;
    if (spread > ROUGH) {
        buffer_text(out, "rough");
    } else if (spread > 0) {
        buffer_format(out, "±%.*f%%", spread < 0.0995, fmax(100 * spread, 0.1));
    }
}

static void add_solver_cells(table_row *row, const result_entry *entry) {
    words_entry_ratio(table_add_cell(row, ROLE_NUMBER, "ratio"), entry);
    buffer *guesses = table_add_cell(row, ROLE_NUMBER, "guesses");
    if (result_entry_may_be_ranked(entry) && isfinite(result_counter(entry, "guesses"))) {
        words_amount(guesses, result_counter(entry, "guesses"));
    }
}

/* Only generators of puzzles have a share of unique ones. */
static void add_generator_cells(table_row *row, const result_entry *entry) {
    const bool makes_puzzles = isfinite(entry->unique_share);
    buffer *clues = table_add_cell(row, ROLE_NUMBER, "clues");
    if (makes_puzzles) {
        buffer_format(clues, entry->min_clues == entry->max_clues ? "%ju" : "%ju-%ju",
                      (uintmax_t)entry->min_clues, (uintmax_t)entry->max_clues);
    }
    buffer *unique = table_add_cell(row, ROLE_NUMBER, "unique");
    if (makes_puzzles) {
        words_share(unique, entry->unique_share);
    }
}

static void add_entry_row(table *rows, const placing *place) {
    const result_entry *entry = place->entry;
    const bool solver = entry->dataset;
    table_row *row = table_add_row(rows, place->rank == 1 ? TINT_FASTEST : words_entry_tint(entry));
    if (solver) {
        buffer_format(table_add_cell(row, ROLE_RANK, "#"), "%.0zu", place->rank); /* 0 is blank */
    }
    table_add_text(row, ROLE_NAME, solver ? "solver" : "generator", entry->strategy);
    words_entry_time(table_add_cell(row, ROLE_TIME, solver ? "per puzzle" : "each"), entry);
    add_spread(table_add_cell(row, ROLE_SPREAD, ""), entry->ns_per_item);
    buffer *rate = table_add_cell(row, ROLE_NUMBER, solver ? "puzzles/s" : "grids/s");
    if (interval_exists(entry->ns_per_item)) {
        buffer_text(rate, entry->status == STATUS_TIMEOUT ? "≤" : "");
        words_amount(rate, 1e9 / entry->ns_per_item.estimate);
    }
    if (solver) {
        add_solver_cells(row, entry);
    } else {
        add_generator_cells(row, entry);
    }
    words_entry_coverage(table_add_cell(row, ROLE_NUMBER, "covered"), entry);
    words_entry_answers(table_add_cell(row, ROLE_NUMBER, solver ? "answers" : "checked"), entry);
    words_bytes(table_add_cell(row, ROLE_DETAIL, "peak memory"), entry->peak_memory);
    words_entry_remarks(&row->note, entry);
}

table ranking_table(const ranking *order) {
    table rows = {0};
    for (size_t i = 0; i < order->count; i++) {
        add_entry_row(&rows, &order->places[i]);
        words_cores(&rows.rows[i].note, order, order->places[i].entry);
    }
    return rows;
}

/* A percentile that falls among the puzzles that timed out is only a lower bound. */
static void add_percentile(buffer *out, const result_latency *latency, double share, double ns) {
    if (latency->items) {
        const double answered = (double)(latency->items - latency->timed_out);
        buffer_text(out, ceil(share * (double)latency->items) > answered ? "≥" : "");
        words_time(out, ns);
    }
}

table ranking_latency_table(const ranking *order, const char *title) {
    table rows = {0};
    for (size_t i = 0; i < order->count; i++) {
        const result_entry *entry = order->places[i].entry;
        const result_latency *times = &entry->latency;
        table_row *row = table_add_row(&rows, words_entry_tint(entry));
        table_add_text(row, ROLE_NAME, title, entry->strategy);
        add_percentile(table_add_cell(row, ROLE_NUMBER, "median"), times, 0.5, times->median_ns);
        add_percentile(table_add_cell(row, ROLE_NUMBER, "99th percentile"), times, 0.99,
                       times->p99_ns);
        add_percentile(table_add_cell(row, ROLE_NUMBER, "worst"), times, 1, times->worst_ns);
        buffer *line = table_add_cell(row, ROLE_NUMBER, "at line");
        if (times->items) {
            buffer_format(line, "%ju", (uintmax_t)times->worst_line);
        }
        buffer *count = table_add_cell(row, ROLE_NUMBER, "puzzles");
        if (times->items) {
            text_add_count(count, times->items);
        }
    }
    return rows;
}
