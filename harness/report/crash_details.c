#include "report/crash_details.h"

#include "base/text.h"

#include <string.h>

enum { MOST_FRAMES = 16 };

static void add_part(strings *lines, const char *heading, const strings *part, size_t most) {
    if (part->count) {
        strings_add(lines, heading);
    }
    for (EACH(line, part->items, LESSER(part->count, most))) {
        strings_adopt(lines, mem_format("%s%s", **line ? "  " : "", *line));
    }
    if (part->count > most) {
        strings_adopt(lines, mem_format("  and %zu more", part->count - most));
    }
}

/* Nothing is shown twice: a sanitizer's report has a backtrace, and the reason quotes one line. */
strings crash_details_lines(const result_failure *failure) {
    const strings *printed = &failure->printed;
    strings lines = {0};
    if (!FIND(line, printed->items, printed->count,
              text_starts(*line, "    #0 0x") && strstr(*line, " in "))) {
        add_part(&lines, "backtrace:", &failure->backtrace, MOST_FRAMES);
    }
    if (printed->count > 1 || (printed->count && !strstr(failure->reason, printed->items[0]))) {
        add_part(&lines, "printed:", printed, printed->count);
    }
    return lines;
}
