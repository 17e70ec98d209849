#include "grade/pages.h"

#include "base/path.h"
#include "base/text.h"
#include "grade/feedback.h"
#include "grade/marks.h"
#include "report/escape.h"
#include "report/html/markup.h"
#include "report/html/page.h"
#include "report/words.h"

#include <ctype.h>
#include <string.h>
#include <sys/stat.h>

#define END_OF_PAGE "</main></body></html>\n"

static void add_to_address(buffer *out, const char *name) {
    for (const unsigned char *byte = (const unsigned char *)name; *byte; byte++) {
        buffer_format(out, isalnum(*byte) || strchr("-_.", *byte) ? "%c" : "%%%02X", *byte);
    }
}

static void add_rules(const grading *self, buffer *out) {
    buffer_format(out,
                  "<p class=\"about\">Times are seconds of processor time, and a run may take "
                  "%g s. <code>-s</code> gets ",
                  (double)self->settings.timeout_ns / 1e9);
    words_plural(out, self->puzzle_count, "puzzle");
    buffer_text(out, " in one run. Once a size of <code>-c</code> fails, the larger ones are "
                     "skipped.</p>");
}

void pages_write_class(const grading *self, buffer *out) {
    AUTO(buffer) headline = {0};
    const tint shade = marks_add_headline(self, &headline);
    html_start_page(out, &self->result, headline.data, shade);
    buffer_text(out, "</header>\n<main>");
    add_rules(self, out);
    table rows = marks_class_table(self);
    for (size_t i = 0; i < rows.row_count; i++) {
        table_row *row = &rows.rows[i];
        /* Cells of one role keep their order, and on a phone leave the name a line of its own. */
        for (EACH(cell, row->cells, row->cell_count)) {
            cell->role = cell->role == ROLE_NAME ? ROLE_NAME : ROLE_NUMBER;
        }
        buffer *link = table_add_cell(row, ROLE_KEY, "");
        if (marks_of(&self->students[i]) != MARK_UNGRADED) {
            buffer_text(link, "<a href=\"" GRADING_FEEDBACK "/");
            add_to_address(link, self->students[i].file_name);
            buffer_text(link, "/" GRADING_PAGE "\">page</a>");
        }
    }
    buffer_text(out, "<div class=\"card\">");
    html_table(out, &rows);
    buffer_text(out, "</div>" END_OF_PAGE);
}

static void add_excerpt(const char *folder, buffer *out) {
    AUTO_FREE char *path = path_join(folder, FEEDBACK_EXCERPT);
    AUTO(buffer) text = {0};
    if (path_read(path, FEEDBACK_MOST_PRINTED, &text, IGNORE_ERROR)) {
        AUTO(strings) lines = text_split(text.data, "\n");
        buffer_text(out, "<h5>there, " EXERCISE_OUTPUT " has</h5><pre>");
        for (EACH(line, lines.items, lines.count)) {
            buffer_text(out, **line == '>' ? "<b class=\"bad\">" : "");
            escape_xml(out, *line);
            buffer_text(out, **line == '>' ? "</b>\n" : "\n");
        }
        buffer_text(out, "</pre>");
    }
}

static void add_file_link(const char *folder, const char *name, size_t most, buffer *links) {
    AUTO_FREE char *path = path_join(folder, name);
    struct stat status;
    if (stat(path, &status) == 0) {
        buffer_format(links, "%s<a href=\"%s/%s\">%s</a>", links->length ? ", " : "",
                      path_name(folder), name, name);
        if ((size_t)status.st_size > most) {
            buffer_format(links, " (cut after %zu KB)", most >> 10);
        }
    }
}

static void add_failure(const char *title, const result_failure *failure, const char *folder,
                        buffer *out) {
    html_start_card(out, true, title);
    buffer_text(out, "</summary><article>");
    html_board(out, failure);
    buffer_text(out, "<div>");
    html_element(out, "p", failure->reason);
    AUTO(buffer) links = {0};
    if (folder) {
        add_excerpt(folder, out);
        add_file_link(folder, EXERCISE_OUTPUT, FEEDBACK_MOST_OUTPUT, &links);
        add_file_link(folder, FEEDBACK_PRINTED, FEEDBACK_MOST_PRINTED, &links);
    }
    if (links.length) {
        buffer_format(out, "<h5>what your program wrote</h5><p>%s</p>", links.data);
    }
    html_command(out, "to repeat this check", failure->replay);
    buffer_text(out, "</div></article></details>");
}

static void add_failures(const grading *self, const student *who, buffer *out) {
    AUTO_FREE char *own = grading_feedback_path(self, who);
    AUTO(buffer) cards = {0};
    if (marks_problem(who)) {
        add_failure("The program could not be started", marks_problem(who), NULL, &cards);
    }
    for (EACH(check, self->checks, self->check_count)) {
        if (marks_failure(who, check)) {
            AUTO_FREE char *title = marks_check_title(check);
            AUTO_FREE char *folder = path_join(own, check->name);
            add_failure(title, marks_failure(who, check), folder, &cards);
        }
    }
    if (cards.length) {
        buffer_format(out,
                      "<section><h2>What to fix</h2><p class=\"about\">Run the commands in the "
                      "folder of your program, with a copy of <a href=\"" EXERCISE_INPUT
                      "\">" EXERCISE_INPUT "</a> there.</p>%s</section>\n",
                      cards.data);
    }
}

void pages_write_student(const grading *self, const student *who, buffer *out) {
    const bool passed = marks_of(who) == MARK_PASSED;
    AUTO_FREE char *headline = mem_format("%s %s.", who->name, passed ? "passed" : "did not pass");
    html_start_page(out, &who->result, headline, passed ? TINT_GOOD : TINT_BAD);
    if (who->not_on_roster) {
        buffer_text(out,
                    "<p class=\"notice warn\">The name of your folder is not on the roster, so "
                    "your top-left digit is unknown. Please tell your teacher.</p>");
    }
    buffer_text(out, "</header>\n<main>");
    add_failures(self, who, out);
    table rows = marks_student_table(self, who);
    if (rows.row_count) {
        buffer_text(out, "<section><h2>All checks</h2>");
        add_rules(self, out);
        buffer_text(out, "<div class=\"card\">");
        html_table(out, &rows);
        buffer_text(out, "</div></section>\n");
    }
    buffer_text(out, END_OF_PAGE);
}
