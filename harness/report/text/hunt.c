/* The report of `sbench test`. */
#include "base/text.h"
#include "report/text/text.h"
#include "report/words.h"

static void print_checks(const result_set *checks, const terminal *to) {
    table rows = {.sides = "nrl"};
    buffer_text(table_next(&rows, TINT_DIM), "check");
    buffer_text(table_next(&rows, TINT_DIM), "right");
    buffer_text(table_next(&rows, TINT_DIM), "result");
    for (size_t i = 0; i < checks->entry_count; i++) {
        const result_entry *entry = &checks->entries[i];
        const bool failed = result_entry_failed(entry);
        const tint shade = failed ? TINT_BAD : entry->timed_out ? TINT_WARN : TINT_NONE;
        buffer_text(table_next(&rows, shade), entry->dataset);
        text_add_count(table_next(&rows, shade), entry->checked);
        buffer *verdict = table_next(&rows, shade);
        if (!failed && entry->timed_out) {
            buffer_format(verdict, "slow on %ju", (uintmax_t)entry->timed_out);
        } else if (!failed && entry->unverified) {
            words_entry_answers(verdict, entry);
        } else {
            buffer_text(verdict,
                        failed || entry->checked ? result_status_name(entry->status) : "not tried");
        }
    }
    table_print(&rows, to);
    for (size_t i = 0; i < checks->entry_count; i++) {
        if (checks->entries[i].note) {
            char *line = mem_format("%s: %s", checks->entries[i].dataset, checks->entries[i].note);
            terminal_wrap(to, 2, 2, TINT_DIM, line);
            free(line);
        }
    }
}

static void print_failure(const result_entry *entry, const result_failure *failure,
                          const terminal *to) {
    const bool slow = failure->kind == STATUS_TIMEOUT;
    char *title = mem_format("%s, in \"%s\": %s", slow ? "slow" : result_status_name(failure->kind),
                             entry->dataset, failure->reason);
    buffer_char(to->out, '\n');
    terminal_wrap(to, 0, 2, slow ? TINT_WARN : TINT_BAD, title);
    if (!slow) {
        board_draw(failure, to);
    }
    terminal_text(to, TINT_DIM, "  replay: ");
    terminal_line(to, 0, TINT_NONE, failure->replay);
    free(title);
}

void text_hunt(const result_set *checks, const strings *warnings, const terminal *to) {
    uint64_t right = 0;
    uint64_t slow = 0;
    uint64_t unverified = 0;
    size_t failed = 0;
    print_checks(checks, to);
    for (size_t i = 0; i < warnings->count; i++) {
        terminal_wrap(to, 2, 2, TINT_WARN, warnings->items[i]);
    }
    for (size_t at = 0; at < checks->entry_count; at++) {
        const result_entry *entry = &checks->entries[at];
        right += entry->checked;
        unverified += entry->unverified;
        slow += entry->timed_out;
        failed += result_entry_failed(entry);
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
    buffer_char(to->out, '\n');
    terminal_wrap(to, 0, 0,
                  failed               ? TINT_BAD
                  : slow || unverified ? TINT_WARN
                                       : TINT_GOOD,
                  line.data);
    buffer_free(&line);
}
