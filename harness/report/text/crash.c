#include "report/text/crash.h"

#include "report/crash_details.h"

/* So that one long report cannot crowd the others out of a comment. */
enum { MOST_MARKDOWN_BYTES = 12000 };

void crash_print(const result_failure *failure, const terminal *to) {
    AUTO(strings) lines = crash_details_lines(failure);
    for (EACH(line, lines.items, lines.count)) {
        terminal_line(to, **line ? 2 : 0, **line == ' ' ? TINT_NONE : TINT_DIM, *line);
    }
}

/* The code block is indented and not fenced, so that nothing in the text can end it. */
void crash_print_markdown(const result_failure *failure, buffer *out) {
    AUTO(strings) lines = crash_details_lines(failure);
    const terminal to = {out, false};
    const size_t start = out->length;
    buffer_text(out, lines.count ? "\n" : "");
    for (EACH(line, lines.items, lines.count)) {
        if (out->length - start > MOST_MARKDOWN_BYTES) {
            terminal_line(&to, 6, TINT_NONE, "(report.html has the rest)");
            break;
        }
        terminal_line(&to, 4, TINT_NONE, *line);
    }
}
