#include "exec/backend/last_words.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>

enum { USUAL_LINES = 20, MOST_REPORT_LINES = 1000, MOST_LINE_BYTES = 1000, CAUSE_WITHIN = 12 };

#define SUMMARY "\nSUMMARY: "

static const char *line_start(const char *text, const char *at) {
    while (at > text && at[-1] != '\n') {
        at--;
    }
    return at;
}

static const char *find_last(const char *text, const char *part) {
    const char *last = NULL;
    for (const char *at = text; (at = strstr(at, part)); at++) {
        last = at;
    }
    return last;
}

/* UBSan puts a line number before its words, which tells them from those of a Go panic. */
const char *last_words_report(const char *printed) {
    const char *found = find_last(printed, "==ERROR: ");
    if (!found) {
        found = find_last(printed, ": runtime error: ");
        found = found && found > printed && isdigit((unsigned char)found[-1]) ? found : NULL;
    }
    return found ? line_start(printed, found) : NULL;
}

/* The addresses in a report differ from run to run, and are left out so that one bug has one
 * reason. */
bool last_words_name_sanitizer(const char *printed, buffer *reason) {
    const char *report = last_words_report(printed);
    if (!report || !strstr(report, "\n    #0 ")) {
        return false;
    }
    AUTO_FREE char *first = mem_slice(report, strcspn(report, "\n"));
    const char *words = strstr(first, ": runtime error: ");
    const char *summary = strstr(report, SUMMARY);
    if (words) {
        const char *place = memrchr(first, '/', (size_t)(words - first));
        place = place ? place + 1 : first;
        buffer_format(reason, "was stopped by UndefinedBehaviorSanitizer at %.*s",
                      (int)(words - place), place);
    } else if (summary) {
        summary += strlen(SUMMARY);
        const char *kind = summary + strcspn(summary, " \n");
        const bool is_leak = strstr(first, "LeakSanitizer") != NULL;
        const size_t length = is_leak || !*kind
                                  ? strcspn(summary, "\n")
                                  : (size_t)(kind - summary) + 1 + strcspn(kind + 1, " \n");
        buffer_format(reason, "was stopped by %.*s", (int)LESSER(length, 200), summary);
    }
    return words || summary;
}

static bool names_a_cause(const char *line) {
    static const char *const signs[] = {"error", "exception", "panic", "assert", "fatal"};
    return FIND(sign, signs, COUNT_OF(signs), strcasestr(line, *sign));
}

/* Runtimes follow the cause with an indented stack, and some then with a line such as their
 * version. */
void last_words_quote(const char *printed, buffer *reason) {
    AUTO(strings) lines = text_split(printed, "\r\n");
    const char *last = NULL;
    for (size_t i = lines.count, looked_at = 0; i-- > 0 && looked_at < CAUSE_WITHIN;) {
        const bool indented = isspace((unsigned char)*lines.items[i]);
        const char *line = text_trim(lines.items[i]);
        if (last && !indented && names_a_cause(line)) {
            buffer_format(reason, "; it printed \"%.200s\"", line);
            return;
        }
        last = last || !*line ? last : line;
        if (!indented && names_a_cause(line)) {
            break;
        }
        looked_at += !indented;
    }
    if (last) {
        buffer_format(reason, "; it last printed \"%.200s\"", last);
    }
}

static char *clean_line(const char *start, size_t length) {
    AUTO_FREE char *line = mem_slice(start, LESSER(length, MOST_LINE_BYTES));
    AUTO(buffer) spaced = {0};
    text_substitute(&spaced, line, (const char *[]){"\t", "    ", "\r", "", NULL});
    return text_clean(buffer_string(&spaced));
}

strings last_words_lines(const char *printed) {
    const char *end = printed + strlen(printed);
    while (end > printed && isspace((unsigned char)end[-1])) {
        end--;
    }
    const char *start = line_start(printed, end);
    for (int i = 1; i < USUAL_LINES && start > printed; i++) {
        start = line_start(printed, start - 1);
    }
    const char *report = last_words_report(printed);
    start = report && report < start && strstr(report, "\n    #0 ") ? report : start;
    strings lines = {0};
    for (start += strspn(start, "\r\n"); start < end && lines.count < MOST_REPORT_LINES;) {
        const size_t length = LESSER(strcspn(start, "\n"), (size_t)(end - start));
        strings_adopt(&lines, clean_line(start, length));
        start += length + 1;
    }
    return lines;
}
