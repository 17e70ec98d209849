#include "toolchain/commands.h"

#include "base/path.h"
#include "base/text.h"
#include "os/files.h"
#include "os/machine.h"
#include "os/process/script.h"

#include <string.h>
#include <unistd.h>

enum { MOST_LOG_BYTES = 256 << 20, QUOTED_BYTES = 1300 };

static const char *line_start(const char *text, const char *at) {
    while (at > text && at[-1] != '\n') {
        at--;
    }
    return at;
}

/* Warnings may come before the first error, and a parallel build prints much after it. */
static const char *first_error(const char *text) {
    static const char *const signs[] = {"error: ", "error[", "CMake Error", "undefined reference"};
    const char *first = NULL;
    for (EACH(sign, signs, COUNT_OF(signs))) {
        const char *found = strstr(text, *sign);
        first = found && (!first || found < first) ? found : first;
    }
    return first;
}

void commands_quote_log(const char *path, errmsg *error) {
    AUTO(buffer) log = {0};
    if (!path_read(path, MOST_LOG_BYTES, &log, IGNORE_ERROR) || !log.length) {
        return;
    }
    const char *text = text_trim(log.data);
    const char *start = text;
    const size_t length = strlen(text);
    if (length > QUOTED_BYTES) {
        const char *cause = first_error(text);
        start = text + length - QUOTED_BYTES;
        if (cause && cause < start + QUOTED_BYTES / 2) {
            start = line_start(text, cause);
            start = start > text ? line_start(text, start - 1) : start; /* "In function ..." */
            start = cause - start < QUOTED_BYTES / 2 ? start : cause;
        } else if (strchr(start, '\n')) {
            start = strchr(start, '\n') + 1;
        }
    }
    error_set(error, "%s:\n%.*s%s", error->text, QUOTED_BYTES, start,
              strlen(start) > QUOTED_BYTES ? " ..." : "");
}

static char *log_of(const char *scratch, size_t index) {
    return mem_format("%s/%zu.log", scratch, index);
}

/* xargs starts no more commands once one has exited with 255. */
bool commands_run(const strings *commands, const char *folder, const char *scratch, errmsg *error) {
    AUTO(buffer) list = {0};
    for (size_t i = 0; i < commands->count; i++) {
        AUTO_FREE char *log = log_of(scratch, i);
        buffer_format(&list, "{ %s; } >\"$0\" 2>&1 || { : >\"$0.failed\"; exit 255; }%c%s%c",
                      commands->items[i], '\0', log, '\0');
    }
    AUTO_FREE char *path = path_join(scratch, "commands");
    AUTO_FREE char *cores = mem_format("%u", machine_cores());
    const bool ok =
        !commands->count || (files_put(path, &list, 0666, error) &&
                             script_run("xargs -0 -n 2 -P \"$1\" /bin/sh -c <\"$2\"", folder,
                                        (const char *[]){cores, path, NULL}, NULL, error));
    bool quoted = false;
    for (size_t i = 0; i < commands->count; i++) {
        AUTO_FREE char *log = log_of(scratch, i);
        AUTO_FREE char *failed = mem_format("%s.failed", log);
        if (unlink(failed) == 0 && !quoted) {
            error_set(error, "failed");
            commands_quote_log(log, error);
            quoted = true;
        }
        unlink(log);
    }
    unlink(path);
    return ok;
}
