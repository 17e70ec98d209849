#include "grade/marks.h"

#include "base/text.h"
#include "exec/exercise/submission.h"
#include "grade/checks.h"
#include "grade/student_jobs.h"
#include "report/escape.h"
#include "report/words.h"

/* Without it, Excel takes the file to be in the code page of its Windows. */
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static const char *const passed_words[] = {"", "no", "yes"};
static const tint mark_tints[] = {TINT_DIM, TINT_BAD, TINT_NONE};

mark marks_of(const student *who) {
    const result_set *result = &who->result;
    if (!result->format || result->interrupted) {
        return MARK_UNGRADED;
    }
    return who->not_on_roster ||
                   FIND(entry, result->entries, result->entry_count, entry->status != STATUS_OK)
               ? MARK_FAILED
               : MARK_PASSED;
}

size_t marks_count(const grading *self, mark wanted) {
    return SUM(who, self->students, self->student_count, marks_of(who) == wanted);
}

const result_failure *marks_problem(const student *who) {
    const result_entry *entry = who->result.entries;
    return who->result.entry_count && text_ends(entry->strategy, STUDENT_PROGRAM_LABEL)
               ? entry->failures
               : NULL;
}

const result_failure *marks_failure(const student *who, const grade_check *check) {
    const result_entry *entry = checks_entry(who, &who->result, check);
    return entry && entry->failure_count ? entry->failures : NULL;
}

char *marks_check_title(const grade_check *check) {
    return mem_format("./" SUBMISSION_PROGRAM " %s",
                      *check->arguments ? check->arguments : "(no arguments)");
}

void marks_add_reason(const grading *self, const student *who, buffer *out) {
    if (marks_of(who) == MARK_UNGRADED) {
        buffer_text(out, "not graded yet");
        return;
    }
    if (who->not_on_roster) {
        buffer_text(out, "not on the roster, so the top-left digit is unknown");
    }
    if (marks_problem(who)) {
        buffer_join(out, "; ", marks_problem(who)->reason);
    }
    size_t failed = 0;
    for (EACH(check, self->checks, self->check_count)) {
        const result_failure *failure = marks_failure(who, check);
        if (failure && !failed++) {
            AUTO_FREE char *title = marks_check_title(check);
            buffer_join(out, "; ", title);
            buffer_format(out, ": %s", failure->reason);
        }
    }
    if (failed > 1) {
        buffer_text(out, " (and ");
        words_plural(out, failed - 1, "more failed check");
        buffer_text(out, ")");
    }
}

tint marks_add_headline(const grading *self, buffer *out) {
    const size_t passed = marks_count(self, MARK_PASSED);
    const size_t ungraded = marks_count(self, MARK_UNGRADED);
    if (self->student_count == 1 && !ungraded) {
        buffer_format(out, "%s %s.", self->students->name, passed ? "passed" : "did not pass");
        return passed ? TINT_GOOD : TINT_BAD;
    }
    buffer_format(out, "%zu of ", passed);
    words_plural(out, self->student_count, "student");
    buffer_text(out, " passed");
    if (ungraded) {
        buffer_format(out, ", and %zu %s not graded yet", ungraded, ungraded == 1 ? "is" : "are");
    }
    buffer_char(out, '.');
    return passed == self->student_count ? TINT_GOOD : TINT_WARN;
}

/* Seconds for a timed check that passed, and otherwise a word. Nothing if --only left it out. */
static void add_outcome(const grading *self, const student *who, const grade_check *check,
                        buffer *out) {
    const result_entry *entry = checks_entry(who, &who->result, check);
    if (!entry) {
        buffer_text(out, marks_problem(who) && checks_select(self, who, check) ? "skipped" : "");
    } else if (entry->status == STATUS_UNSUPPORTED) {
        buffer_text(out, "skipped");
    } else if (entry->status != STATUS_OK || check->kind == CHECK_BAD_ARGUMENTS) {
        buffer_text(out, result_status_name(entry->status));
    } else {
        buffer_format(out, "%.3f", (double)entry->measured_ns / 1e9);
    }
}

static void add_bad_arguments(const grading *self, const student *who, buffer *out) {
    size_t tried = 0;
    size_t failed = 0;
    for (EACH(check, self->checks, self->check_count)) {
        if (check->kind == CHECK_BAD_ARGUMENTS && checks_entry(who, &who->result, check)) {
            tried++;
            failed += marks_failure(who, check) != NULL;
        }
    }
    if (failed) {
        buffer_format(out, "%zu failed", failed);
    } else if (tried) {
        buffer_text(out, "ok");
    }
}

table marks_class_table(const grading *self) {
    table rows = {0};
    for (EACH(who, self->students, self->student_count)) {
        table_row *row = table_add_row(&rows, mark_tints[marks_of(who)]);
        table_add_text(row, ROLE_NAME, "student", who->name);
        table_add_text(row, ROLE_VERDICT, "passed", passed_words[marks_of(who)]);
        for (const grade_check *check = self->checks; check->kind != CHECK_BAD_ARGUMENTS; check++) {
            const cell_role role = check[1].kind == CHECK_CREATE ? ROLE_DETAIL : ROLE_NUMBER;
            buffer *cell =
                table_add_cell(row, role, check->kind == CHECK_SOLVE ? "-s" : check->arguments);
            if (!marks_problem(who)) {
                add_outcome(self, who, check, cell);
            }
        }
        add_bad_arguments(self, who, table_add_cell(row, ROLE_NUMBER, "bad arguments"));
        marks_add_reason(self, who, &row->note);
    }
    return rows;
}

table marks_student_table(const grading *self, const student *who) {
    table rows = {0};
    for (EACH(check, self->checks, self->check_count)) {
        const result_entry *entry = checks_entry(who, &who->result, check);
        if (!entry) {
            continue;
        }
        const bool timed = entry->status == STATUS_OK && check->kind != CHECK_BAD_ARGUMENTS;
        table_row *row = table_add_row(&rows, entry->status == STATUS_OK ? TINT_NONE
                                              : entry->failure_count     ? TINT_BAD
                                                                         : TINT_DIM);
        AUTO_FREE char *title = marks_check_title(check);
        table_add_text(row, ROLE_NAME, "check", title);
        AUTO(buffer) outcome = {0};
        add_outcome(self, who, check, &outcome);
        table_add_text(row, ROLE_VERDICT, "result", timed ? "ok" : outcome.data);
        table_add_text(row, ROLE_NUMBER, "seconds", timed ? outcome.data : NULL);
    }
    return rows;
}

void marks_write_csv(const grading *self, buffer *out) {
    buffer_text(out, BYTE_ORDER_MARK "name,passed,reason");
    for (EACH(check, self->checks, self->check_count)) {
        buffer_format(out, ",%s", check->name);
    }
    for (EACH(who, self->students, self->student_count)) {
        AUTO(buffer) reason = {0};
        marks_add_reason(self, who, &reason);
        buffer_char(out, '\n');
        escape_csv(out, who->name);
        buffer_format(out, ",%s,", passed_words[marks_of(who)]);
        escape_csv(out, buffer_string(&reason));
        for (EACH(check, self->checks, self->check_count)) {
            buffer_char(out, ',');
            add_outcome(self, who, check, out);
        }
    }
    buffer_char(out, '\n');
}

static void write_student(const grading *self, const student *who, const terminal *to) {
    AUTO(table) rows = marks_student_table(self, who);
    terminal_table(to, &rows);
    if (marks_problem(who)) {
        terminal_wrap(to, 2, 2, TINT_BAD, marks_problem(who)->reason);
    }
    for (EACH(check, self->checks, self->check_count)) {
        const result_failure *failure = marks_failure(who, check);
        if (failure) {
            AUTO_FREE char *title = marks_check_title(check);
            buffer_char(to->out, '\n');
            terminal_line(to, 0, TINT_BAD, title);
            terminal_wrap(to, 2, 0, TINT_NONE, failure->reason);
        }
    }
}

static void write_class(const grading *self, const terminal *to) {
    AUTO(table) rows = marks_class_table(self);
    terminal_table(to, &rows);
    buffer_text(to->out, marks_count(self, MARK_FAILED) ? "\n" : "");
    for (size_t i = 0; i < rows.row_count; i++) {
        if (marks_of(&self->students[i]) == MARK_FAILED) {
            terminal_note(to, &rows.rows[i]);
        }
    }
}

void marks_write_text(const grading *self, const terminal *to) {
    if (self->student_count == 1) {
        write_student(self, self->students, to);
    } else {
        write_class(self, to);
    }
    buffer text = {0};
    for (EACH(sentence, self->result.warnings.items, self->result.warnings.count)) {
        buffer_format(&text, "Warning: %s", *sentence);
        terminal_paragraph(to, 2, TINT_WARN, &text);
    }
    const tint shade = marks_add_headline(self, &text);
    buffer_text(&text, " Times are seconds of processor time.");
    terminal_paragraph(to, 0, shade, &text);
}
