#include "report/escape.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

void escape_xml(buffer *out, const char *text) {
    static const char *const entities[] = {"&",  "&amp;",  "<", "&lt;",  ">", "&gt;",
                                           "\"", "&quot;", "'", "&#39;", NULL};
    AUTO_FREE char *clean = text_clean(text);
    text_substitute(out, clean, entities);
}

/* GitHub and GitLab act on @name, #12, :emoji: and bare addresses after Markdown is parsed, so a
 * backslash does not stop them. A zero-width space does. */
static bool starts_autolink(const char *start, const char *next) {
    return ((*next == '@' || *next == '#') && isalnum((unsigned char)next[1])) ||
           (*next == ':' && (next[1] == '/' || isalpha((unsigned char)next[1]))) ||
           (*next == '.' && next - start >= 3 && strncasecmp(next - 3, "www", 3) == 0);
}

void escape_markdown(buffer *out, const char *text) {
    AUTO_FREE char *clean = text_clean(text);
    for (const char *next = clean; *next; next++) {
        const bool starts_block = next == clean && strchr("-+=", *next);
        if (strchr("&<>", *next)) {
            escape_xml(out, (char[]){*next, '\0'});
        } else {
            buffer_text(out, starts_block || strchr("\\`*_[]|~#$!", *next) ? "\\" : "");
            buffer_char(out, *next);
        }
        buffer_text(out, starts_autolink(clean, next) ? "&#8203;" : "");
    }
}

void escape_csv(buffer *out, const char *text) {
    AUTO_FREE char *clean = text_clean(text);
    const char first = clean[strspn(clean, " ")];
    const bool quoted = strpbrk(clean, ",;\"");
    buffer_text(out, quoted ? "\"" : "");
    buffer_text(out, first && strchr("=+-@", first) ? "'" : "");
    text_substitute(out, clean, (const char *[]){"\"", "\"\"", NULL});
    buffer_text(out, quoted ? "\"" : "");
}
