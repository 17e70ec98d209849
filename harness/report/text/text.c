/* The report for a terminal or a CI log. */
#include "report/text/text.h"

#include "report/comparison_table.h"
#include "report/headline.h"
#include "report/profile_table.h"
#include "report/ranking_table.h"
#include "report/sweep_words.h"
#include "report/text/crash.h"
#include "report/text/range.h"
#include "report/words.h"

static void print_comparison_note(table_row *row, const result_comparison *one,
                                  const terminal *to) {
    if (one->slower_puzzle_count) {
        buffer_join(&row->note, "; ", "slower by most:");
    }
    terminal_note(to, row);
    const size_t shown = LESSER(one->slower_puzzle_count, TEXT_MOST_SLOWER_PUZZLES);
    for (EACH(puzzle, one->slower_puzzles, shown)) {
        AUTO(buffer) line = {0};
        words_slower_puzzle(&line, puzzle);
        terminal_line(to, 4, TINT_NONE, line.data);
        terminal_line(to, 6, TINT_DIM, puzzle->replay ? puzzle->replay : puzzle->puzzle);
    }
}

static void print_changes(const result_comparison *one, const terminal *to) {
    buffer title = {0};
    words_changes_title(&title, one);
    terminal_paragraph(to, 2, TINT_BOLD, &title);
    AUTO(table) rows = profile_change_table(one, PROFILE_TEXT_CHANGES);
    terminal_table(to, &rows);
    for (EACH(row, rows.rows, rows.row_count)) {
        terminal_note(to, row);
    }
    if (one->profile_note) {
        terminal_wrap(to, 2, 0, TINT_DIM, one->profile_note);
    }
}

static void print_profile(const result_entry *entry, const terminal *to) {
    AUTO(buffer) text = {0};
    words_profile_title(&text, entry);
    buffer_text(&text, ": ");
    words_profile_summary(&text, entry);
    terminal_paragraph(to, 2, TINT_BOLD, &text);
    AUTO(table) functions = profile_function_table(entry, PROFILE_TEXT_ROWS);
    AUTO(table) lines = profile_line_table(entry, PROFILE_TEXT_ROWS);
    terminal_table(to, &functions);
    buffer_text(to->out, lines.row_count ? "\n" : "");
    terminal_table(to, &lines);
}

static void print_comparisons(const result_set *result, const terminal *to) {
    buffer text = {0};
    version_pair pair;
    for (size_t next = 0; version_pair_next(&pair, result, &next); version_pair_free(&pair)) {
        words_versions(&text, result, pair.comparisons[0]);
        if (result->against) {
            buffer_format(&text, " against %s", result->against);
        }
        terminal_paragraph(to, 2, TINT_BOLD, &text);
        terminal_table(to, &pair.table);
        for (size_t i = 0; i < pair.table.row_count; i++) {
            print_comparison_note(&pair.table.rows[i], pair.comparisons[i], to);
        }
        for (EACH(one, pair.comparisons, pair.table.row_count)) {
            if (comparison_is_explained(*one)) {
                print_changes(*one, to);
            }
        }
    }
    if (result->comparison_count) {
        words_comparison_legend(&text, result);
        terminal_paragraph(to, 0, TINT_DIM, &text);
    }
}

static void print_ranking(const result_set *result, const ranking *order, const terminal *to) {
    AUTO(buffer) about = {0};
    if (order->set) {
        buffer_text(&about, ": ");
        words_dataset(&about, order->set);
    } else if (order->places->entry->host) {
        buffer_format(&about, ", on %s", order->places->entry->host);
    }
    buffer_char(to->out, '\n');
    terminal_text(to, TINT_BOLD, order->label ? order->label : "generators");
    terminal_line(to, 0, TINT_NONE, buffer_string(&about));
    AUTO(table) rows = ranking_table(order);
    terminal_table(to, &rows);
    if (order->label && result->settings.batch == 1) {
        AUTO(table) latency = ranking_latency_table(order, "latency");
        terminal_table(to, &latency);
    }
    for (size_t i = 0; i < rows.row_count; i++) {
        terminal_note(to, &rows.rows[i]);
    }
    AUTO(strings) winners = sweep_winners(order);
    for (EACH(sentence, winners.items, winners.count)) {
        terminal_wrap(to, 2, 2, TINT_NONE, *sentence);
    }
}

/* Prints each entry's first failure of this kind. */
static void print_failures(const result_set *result, entry_status kind, const terminal *to) {
    for (EACH(entry, result->entries, result->entry_count)) {
        const result_failure *failure = result_first_failure(entry, kind);
        if (!failure) {
            continue;
        }
        buffer title = {0};
        words_failure_title(&title, entry, failure);
        if (result_fault_count(entry, kind) > 1) {
            buffer_format(&title, " (the first of %ju)",
                          (uintmax_t)result_fault_count(entry, kind));
        }
        terminal_paragraph(to, 2, kind == STATUS_TIMEOUT ? TINT_WARN : TINT_BAD, &title);
        terminal_wrap(to, 2, 0, TINT_NONE, failure->reason);
        crash_print(failure, to);
        if (words_failure_puzzle(failure)) {
            terminal_line(to, 2, TINT_NONE, failure->puzzle);
        }
        if (failure->replay) {
            terminal_text(to, TINT_DIM, "  replay: ");
            terminal_line(to, 0, TINT_NONE, failure->replay);
        }
    }
}

static void print_result(const result_set *result, const terminal *to) {
    buffer text = {0};
    words_origin(&text, result);
    terminal_wrap(to, 0, 2, TINT_DIM, text.data);
    buffer_free(&text);
    text_range(result, to);
    print_comparisons(result, to);
    AUTO(ranking_list) rankings = ranking_list_of(result);
    for (size_t i = 0; i < rankings.count; i++) {
        const ranking *order = &rankings.items[i];
        if (ranking_adds_to_profiles(order)) {
            print_ranking(result, order, to);
        }
        for (EACH(place, order->places, order->count)) {
            if (place->entry->function_count) {
                print_profile(place->entry, to);
            }
        }
    }
    if (FIND(order, rankings.items, rankings.count, ranking_adds_to_profiles(order)) ||
        !rankings.count) {
        words_legend(&text, result);
        terminal_paragraph(to, 0, TINT_DIM, &text);
    }
    print_failures(result, STATUS_WRONG, to);
    print_failures(result, STATUS_CRASHED, to);
    print_failures(result, STATUS_TIMEOUT, to);
    for (size_t i = 0; i < result->warnings.count; i++) {
        AUTO_FREE char *line = mem_format("Warning: %s", result->warnings.items[i]);
        buffer_text(to->out, i ? "" : "\n");
        terminal_wrap(to, 0, 2, TINT_WARN, line);
    }
    const tint outcome = headline_write(&text, result);
    terminal_paragraph(to, 0, outcome == TINT_GOOD ? TINT_BOLD : outcome, &text);
}

void report_text(const report_input *input, buffer *out) {
    for (size_t i = 0; i < input->count; i++) {
        buffer_text(out, i ? "\n\n" : "");
        print_result(&input->results[i], &(terminal){out, input->colour});
    }
}
