/* The files of a program's old version: those that its command names. */
#include "exec/program/program.h"

#include "base/path.h"
#include "base/text.h"
#include "os/files.h"

#include <string.h>
#include <sys/stat.h>

static bool copy_file(const char *from, const char *home, errmsg *error) {
    AUTO_FREE char *to = path_join(home, path_name(from));
    AUTO(buffer) content = {0};
    struct stat status;
    const bool ok = path_read(from, INVOCATION_MOST_BYTES, &content, error) &&
                    files_replace(to, content.data, content.length, error);
    if (ok && stat(from, &status) == 0) {
        chmod(to, (status.st_mode & 0777) | S_IWUSR);
    }
    return ok;
}

static bool program_keep(const strategy *self, const char *folder, char **place, char **command,
                         errmsg *error) {
    const invocation *how = self->state;
    free(*place);
    *place = mem_format(KEPT_FOLDER "%.*s/.", KEPT_HASH_LENGTH, self->sha256.hex);
    AUTO_FREE char *home = path_join(folder, *place);
    AUTO(strings) names = {0};
    bool ok = files_make_folder(home, error);
    for (size_t i = 0; ok && i < how->files.count; i++) {
        const char *name = path_name(how->files.items[i]);
        ok = (!strings_contain(&names, name) ||
              FAIL(error, "\"%s\" names two files called %s", *command, name)) &&
             copy_file(how->files.items[i], home, error);
        strings_add(&names, name);
    }
    AUTO(buffer) words = {0};
    for (size_t i = 0; i < how->words.count; i++) {
        const char *word = how->words.items[i];
        /* A program that was found on PATH is looked up again, wherever the baseline is used. */
        AUTO_FREE char *kept = strings_contain(&how->files, word)
                                   ? mem_format("./%s", path_name(word))
                                   : mem_text(i ? word : path_name(word));
        text_add_word(&words, kept);
    }
    mem_replace(command, words.data);
    return ok;
}

static bool program_restore(section *part, const char *folder, const char *place,
                            const char *sha256, errmsg *error) {
    free(part->folder);
    part->folder = path_join(folder, place);
    AUTO(invocation) found = {0};
    return invocation_parse(&found, part, error) &&
           (text_same(found.sha256.hex, sha256) ||
            FAIL(error, "a file in %s has changed or gone since it was kept", found.folder));
}

/* Whether the start of the text is a path in the working tree whose file the checkout has too. */
static bool has_counterpart(const checkout *old, const char *text, size_t length) {
    AUTO_FREE char *path = mem_slice(text, length);
    AUTO_FREE char *counterpart = checkout_counterpart(old, path);
    return counterpart && path_exists(counterpart);
}

/* Leads each such path in a word to the checkout, whether it is the word or a part as in
 * --bin=PATH. */
static char *move_word(const checkout *old, const char *word) {
    const size_t top = strlen(old->working_tree);
    buffer out = {0};
    while (*word) {
        if (text_starts(word, old->working_tree) && !text_starts(word, old->folder) &&
            (has_counterpart(old, word, strlen(word)) ||
             has_counterpart(old, word, top + strcspn(word + top, " \t'\":;")))) {
            buffer_text(&out, old->folder);
            word += top;
        } else {
            buffer_char(&out, *word++);
        }
    }
    return buffer_take(&out);
}

static void move_words(section *part, const checkout *old) {
    AUTO(invocation) found = {0};
    AUTO(buffer) command = {0};
    bool changed = false;
    const bool valid = invocation_parse(&found, part, IGNORE_ERROR);
    for (size_t i = 0; valid && i < found.words.count; i++) {
        AUTO_FREE char *moved = move_word(old, found.words.items[i]);
        text_add_word(&command, moved);
        changed |= strcmp(moved, found.words.items[i]) != 0;
    }
    if (changed) {
        mem_replace(&part->command, command.data);
    }
}

/* A command's relative paths start from the config's folder, so moving that moves them all. */
static bool program_relocate(section *part, const checkout *old) {
    free(part->folder);
    part->folder = checkout_path(old, ".");
    move_words(part, old);
    AUTO(invocation) found = {0};
    return invocation_parse(&found, part, IGNORE_ERROR) && found.files.count;
}

static bool program_comes_from(const section *part, const char *folder) {
    AUTO(invocation) found = {0};
    /* One that names no file, such as `cargo run`, can find its own in the folder where it runs. */
    return !invocation_parse(&found, part, IGNORE_ERROR) ||
           (!found.files.count && !invocation_uses_files(&found)) ||
           FIND(word, found.words.items, found.words.count, strstr(*word, folder));
}

const file_ops program_file_ops = {.keep = program_keep,
                                   .restore = program_restore,
                                   .relocate = program_relocate,
                                   .comes_from = program_comes_from};
