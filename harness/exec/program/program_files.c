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

static void move_words(section *part, const checkout *old) {
    AUTO(invocation) found = {0};
    AUTO(buffer) command = {0};
    bool changed = false;
    const bool valid = invocation_parse(&found, part, IGNORE_ERROR);
    for (size_t i = 0; valid && i < found.words.count; i++) {
        AUTO_FREE char *moved = checkout_lead_paths(old, found.words.items[i]);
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

const file_ops program_file_ops = {
    .keep = program_keep, .restore = program_restore, .relocate = program_relocate};
