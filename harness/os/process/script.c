#include "os/process/script.h"

#include "base/text.h"
#include "os/files.h"
#include "os/process/child.h"

#include <poll.h>
#include <sys/mman.h>
#include <unistd.h>

enum { KEPT_BYTES = 8192, QUOTED_BYTES = 600 };

static void add_tail(int fd, size_t most, buffer *text) {
    char tail[KEPT_BYTES + 1] = "";
    const off_t size = lseek(fd, 0, SEEK_END);
    if (pread(fd, tail, most, GREATER(size - (off_t)most, 0)) > 0) {
        buffer_text(text, text_trim(tail));
    }
}

static bool explain(const child_end *end, const int *streams, errmsg *error) {
    AUTO(buffer) printed = {0};
    add_tail(streams[STDERR_FILENO], QUOTED_BYTES, &printed);
    if (!printed.length) {
        add_tail(streams[STDOUT_FILENO], QUOTED_BYTES, &printed);
    }
    AUTO(buffer) message = {0};
    child_describe(end, &message);
    buffer_text(&message, printed.length ? ": " : "");
    text_substitute(&message, buffer_string(&printed), (const char *[]){"\n", " ", NULL});
    return FAIL(error, "%s", message.data);
}

bool script_run(const char *script, const char *folder, const char *const *words, buffer *output,
                errmsg *error) {
    AUTO(strings) argv = {0};
    strings_add(&argv, "/bin/sh");
    strings_add(&argv, "-c");
    strings_add(&argv, script);
    strings_add(&argv, "sh");
    for (; words && *words; words++) {
        strings_add(&argv, *words);
    }
    strings_adopt(&argv, NULL);
    child_spec spec = {
        .argv = argv.items,
        .folder = folder,
        .streams = {-1, memfd_create("output", MFD_CLOEXEC), memfd_create("errors", MFD_CLOEXEC)},
    };
    child process = {0};
    bool ok = child_start(&process, &spec, error);
    if (ok) {
        struct pollfd ended = {.fd = process.fd, .events = POLLIN};
        poll(&ended, 1, -1); /* a signal that we catch ends the wait, and the script is killed */
        const child_end end = child_finish(&process, 0);
        ok = (!end.status && !end.start_error) || explain(&end, spec.streams, error);
    }
    if (ok && output) {
        add_tail(spec.streams[STDOUT_FILENO], KEPT_BYTES, output);
    }
    files_close(&spec.streams[STDOUT_FILENO]);
    files_close(&spec.streams[STDERR_FILENO]);
    return ok;
}
