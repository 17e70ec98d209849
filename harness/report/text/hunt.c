/* The report of `sbench test`. */
#include "base/text.h"
#include "report/text/crash.h"
#include "report/text/text.h"
#include "report/words.h"

static void print_checks(const result_set *checks, const terminal *to) {
    AUTO(table) rows = {0};
    for (EACH(entry, checks->entries, checks->entry_count)) {
        const bool failed = result_entry_failed(entry);
        table_row *row = table_add_row(&rows, words_entry_tint(entry));
        table_add_text(row, ROLE_NAME, "check", entry->dataset);
        text_add_count(table_add_cell(row, ROLE_NUMBER, "right"), entry->checked);
        buffer *outcome = table_add_cell(row, ROLE_WORDS, "result");
        if (!failed && entry->timed_out) {
            buffer_format(outcome, "slow on %ju", (uintmax_t)entry->timed_out);
        } else if (!failed && entry->unverified) {
            words_entry_answers(outcome, entry);
        } else {
            buffer_text(outcome,
                        failed || entry->checked ? words_entry_status(entry) : "not tried");
        }
        buffer_text(&row->note, entry->note ? entry->note : "");
    }
    terminal_table(to, &rows);
    for (size_t i = 0; i < rows.row_count; i++) {
        terminal_note(to, &rows.rows[i]);
    }
}

static void print_failure(const result_entry *entry, const result_failure *failure,
                          const terminal *to) {
    const bool slow = failure->kind == STATUS_TIMEOUT;
    buffer title = {0};
    buffer_format(&title, "%s, in \"%s\": %s", slow ? "slow" : result_status_name(failure->kind),
                  entry->dataset, failure->reason);
    terminal_paragraph(to, 2, slow ? TINT_WARN : TINT_BAD, &title);
    crash_print(failure, to);
    if (!slow) {
        board_draw(failure, to);
    }
    terminal_text(to, TINT_DIM, "  replay: ");
    terminal_line(to, 0, TINT_NONE, failure->replay);
}

void text_hunt(const result_set *checks, const strings *warnings, const terminal *to) {
    const size_t right = SUM(check, checks->entries, checks->entry_count, check->checked);
    const size_t slow = SUM(check, checks->entries, checks->entry_count, check->timed_out);
    const size_t unverified = SUM(check, checks->entries, checks->entry_count, check->unverified);
    const size_t failed =
        SUM(check, checks->entries, checks->entry_count, result_entry_failed(check));
    print_checks(checks, to);
    for (size_t i = 0; i < warnings->count; i++) {
        terminal_wrap(to, 2, 2, TINT_WARN, warnings->items[i]);
    }
    for (EACH(entry, checks->entries, checks->entry_count)) {
        for (size_t i = 0; i < entry->failure_count; i++) {
            print_failure(entry, &entry->failures[i], to);
        }
    }
    buffer line = {0};
    buffer_text(&line, failed  ? "Failed "
                       : right ? "Passed: nothing wrong in "
                               : "Undecided: there were ");
    words_plural(&line, failed ? failed : right, failed ? "check" : "answer");
    if (slow && !failed) {
        buffer_text(&line, right ? "; but it was too slow on " : ", as it was too slow on ");
        words_plural(&line, slow, "puzzle");
    }
    if (unverified && !failed) {
        buffer_text(&line, "; another ");
        words_plural(&line, unverified, "answer");
        buffer_text(&line, " could not be verified");
    }
    buffer_text(&line, failed ? "; the hunt ends soon after a failure." : ".");
    terminal_paragraph(to, 0,
                       failed               ? TINT_BAD
                       : slow || unverified ? TINT_WARN
                                            : TINT_GOOD,
                       &line);
}
