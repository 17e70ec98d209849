#include "os/process/wrapper.h"

#include "base/path.h"
#include "base/shell_words.h"
#include "base/text.h"
#include "os/machine.h"

#include <string.h>
#include <unistd.h>

static bool is_gdb(const char *word) {
    const char *name = path_name(word);
    return *word != '-' && !strchr(word, '=') &&
           (text_ends(name, "gdb") || text_starts(name, "gdb-"));
}

static void add_gdb_command(strings *words, const char *command) {
    strings_add(words, "-iex");
    strings_add(words, command);
}

/* Other tools hand their standard streams on to the program, but gdb needs them for itself. So the
 * program opens its own as it starts, which also rewinds them for each `run`. */
static void move_streams_past_gdb(child_spec *spec, strings *words) {
    AUTO(buffer) command = {0};
    buffer_text(&command, "set exec-wrapper /bin/sh -c 'exec \"$@\"");
    for (int stream = STDIN_FILENO; stream <= STDOUT_FILENO; stream++) {
        if (spec->streams[stream] >= 0) {
            buffer_format(&command, " %c/proc/self/fd/%d", "<>"[stream],
                          CHILD_FIRST_EXTRA_FD + spec->extra_count);
            spec->extra_fds[spec->extra_count++] = spec->streams[stream];
            spec->streams[stream] = -1;
        }
    }
    buffer_text(&command, "' sh");
    add_gdb_command(words, command.data);
    strings_add(words, "-return-child-result");
}

strings wrapper_apply(child_spec *spec) {
    AUTO(strings) given = {0};
    shell_words_split(spec->wrap, &given, IGNORE_ERROR);
    char *const *gdb = FIND(word, given.items, given.count, is_gdb(*word));
    strings words = {0};
    for (EACH(word, given.items, given.count)) {
        /* The child may run in another folder. */
        const bool is_path = word == given.items && strchr(*word, '/');
        strings_adopt(&words, is_path ? path_absolute(*word) : mem_text(*word));
        if (word == gdb) {
            add_gdb_command(&words, "set breakpoint pending on");
        }
        if (word == gdb && spec->streams[STDIN_FILENO] >= 0) {
            move_streams_past_gdb(spec, &words);
        }
    }
    if (gdb && !strings_contain(&given, "--args") && !strings_contain(&given, "-args")) {
        strings_add(&words, "--args");
    }
    for (char *const *word = spec->argv; *word; word++) {
        strings_add(&words, *word);
    }
    strings_adopt(&words, NULL);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        spec->streams[stream] = spec->streams[stream] < 0 ? stream : spec->streams[stream];
    }
    spec->argv = words.items;
    spec->memory = spec->file_size = 0;
    return words;
}

bool wrapper_check(const char *wrap, errmsg *error) {
    AUTO(strings) words = {0};
    if (!shell_words_split(wrap, &words, error)) {
        return false;
    }
    if (!words.count) {
        return FAIL(error, "name a tool, such as gdb, valgrind or 'perf record'");
    }
    const char *name = words.items[0];
    AUTO_FREE char *path = strchr(name, '/') ? mem_text(name) : machine_find_program(name);
    return (path && path_is_regular(path) && access(path, X_OK) == 0) ||
           FAIL(error, "there is no program \"%s\"", name);
}
