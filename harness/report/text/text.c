/* The report for a terminal or a CI log. */
#include "report/text/text.h"
#include "report/columns.h"
#include "report/headline.h"
#include "report/text/terminal.h"
#include "report/text/text_changes.h"
#include "report/words.h"
#include "result/ranking.h"

#include <string.h>

static tint tint_of(const result_entry *entry) {
    static const tint tints[] = {TINT_NONE, TINT_DIM, TINT_WARN, TINT_BAD, TINT_BAD};
    return result_entry_unverified(entry) ? TINT_WARN : tints[entry->status];
}

static void print_table(const ranking *order, const char *title, const column *columns,
                        const terminal *to) {
    char sides[TABLE_MAX_COLUMNS + 1] = "rn";
    table rows = {.sides = sides};
    buffer_text(table_next(&rows, TINT_DIM), "#");
    buffer_text(table_next(&rows, TINT_DIM), title);
    for (size_t i = 0; columns[i].title; i++) {
        sides[i + 2] = columns[i].numeric ? 'r' : 'l';
        buffer_text(table_next(&rows, TINT_DIM), columns[i].title);
    }
    for (const placing *place = order->places; place < order->places + order->count; place++) {
        const bool ranked = place->rank && columns == columns_for(KIND_SOLVER);
        const tint shade = ranked && place->rank == 1 ? TINT_GOOD : tint_of(place->entry);
        buffer *rank = table_next(&rows, shade);
        if (ranked) {
            buffer_format(rank, "%zu", place->rank);
        }
        buffer_text(table_next(&rows, shade), place->entry->strategy);
        for (const column *cell = columns; cell->title; cell++) {
            cell->write(table_next(&rows, shade), place->entry);
        }
    }
    table_print(&rows, to);
}

static void print_group(const result_set *result, const result_dataset *set, const terminal *to) {
    const ranking order = ranking_of(result, set ? set->label : NULL);
    if (!order.count) {
        return;
    }
    buffer text = {0};
    buffer_char(to->out, '\n');
    terminal_text(to, TINT_BOLD, set ? set->label : "generators");
    if (set) {
        buffer_text(&text, ": ");
        words_dataset(&text, set);
    }
    if (!set && order.places->entry->host) {
        buffer_format(&text, ", on %s", order.places->entry->host);
    }
    terminal_line(to, 0, TINT_NONE, buffer_string(&text));
    print_table(&order, set ? "solver" : "generator",
                columns_for(set ? KIND_SOLVER : KIND_GENERATOR), to);
    if (set && result->settings.batch == 1) {
        print_table(&order, "latency", latency_columns, to);
    }
    for (size_t i = 0; i < order.count; i++) {
        buffer_cut(&text, 0);
        buffer_format(&text, "%s: ", order.places[i].entry->strategy);
        const size_t bare = text.length;
        words_entry_remarks(&text, order.places[i].entry);
        if (text.length > bare) {
            terminal_wrap(to, 2, 2, TINT_DIM, text.data);
        }
    }
    buffer_free(&text);
    free(order.places);
}

static void print_legend(const result_set *result, const terminal *to) {
    buffer text = {0};
    words_legend(&text, result);
    if (text.length) {
        buffer_char(to->out, '\n');
        terminal_wrap(to, 0, 0, TINT_DIM, text.data);
    }
    buffer_free(&text);
}

static void print_failure(const result_entry *entry, const result_failure *failure,
                          const terminal *to) {
    const uint64_t count = failure->kind == STATUS_WRONG     ? entry->wrong
                           : failure->kind == STATUS_CRASHED ? entry->crashed
                                                             : entry->timed_out;
    buffer title = {0};
    words_failure_title(&title, entry, failure);
    if (count > 1) {
        buffer_format(&title, " (the first of %ju)", (uintmax_t)count);
    }
    buffer_char(to->out, '\n');
    terminal_wrap(to, 0, 2, failure->kind == STATUS_TIMEOUT ? TINT_WARN : TINT_BAD, title.data);
    terminal_wrap(to, 2, 0, TINT_NONE, failure->reason);
    if (failure->puzzle && !(failure->replay && strstr(failure->replay, failure->puzzle))) {
        terminal_line(to, 2, TINT_NONE, failure->puzzle);
    }
    if (failure->replay) {
        terminal_text(to, TINT_DIM, "  replay: ");
        terminal_line(to, 0, TINT_NONE, failure->replay);
    }
    buffer_free(&title);
}

/* The first of each kind, the worst kind first. */
static void print_failures(const result_set *result, const terminal *to) {
    for (int kind = STATUS_WRONG; kind >= STATUS_TIMEOUT; kind--) {
        for (size_t i = 0; i < result->entry_count; i++) {
            const result_entry *entry = &result->entries[i];
            const result_failure *failure = result_first_failure(entry, (entry_status)kind);
            if (failure) {
                print_failure(entry, failure, to);
            }
        }
    }
}

static void print_result(const result_set *result, buffer *out, bool colour) {
    const terminal to = {out, colour};
    buffer title = {0};
    words_origin(&title, result);
    terminal_wrap(&to, 0, 2, TINT_DIM, title.data);
    buffer_free(&title);
    text_changes(result, &to);
    for (size_t i = 0; i < result->dataset_count; i++) {
        print_group(result, &result->datasets[i], &to);
    }
    print_group(result, NULL, &to);
    print_legend(result, &to);
    print_failures(result, &to);
    static const tint tints[] = {TINT_BOLD, TINT_WARN, TINT_BAD};
    buffer headline = {0};
    const mood feeling = headline_write(&headline, result);
    buffer_char(out, '\n');
    terminal_wrap(&to, 0, 0, tints[feeling], headline.data);
    buffer_free(&headline);
}

void report_text(const report_input *input, buffer *out) {
    for (size_t i = 0; i < input->count; i++) {
        buffer_text(out, i ? "\n\n" : "");
        print_result(&input->results[i], out, input->colour);
    }
}
