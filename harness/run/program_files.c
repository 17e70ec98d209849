#include "run/program_files.h"

#include "base/path.h"
#include "base/text.h"
#include "os/files.h"

#include <string.h>
#include <sys/stat.h>

static bool copy_file(const char *from, const char *home, errmsg *error) {
    char *to = path_join(home, path_name(from));
    buffer content = {0};
    struct stat status;
    const bool ok = path_read(from, INVOCATION_MOST_BYTES, &content, error) &&
                    files_replace(to, content.data, content.length, error);
    if (ok && stat(from, &status) == 0) {
        chmod(to, (status.st_mode & 0777) | S_IWUSR);
    }
    buffer_free(&content);
    free(to);
    return ok;
}

bool kept_program_is_empty(const section *part) {
    invocation how = {0};
    errmsg unused;
    const bool empty = part->command && invocation_parse(&how, part, &unused) && !how.files.count;
    invocation_free(&how);
    return empty;
}

bool kept_program_save(const invocation *how, const char *home, char **command, errmsg *error) {
    strings names = {0};
    bool ok = files_make_folder(home, error);
    for (size_t i = 0; ok && i < how->files.count; i++) {
        const char *name = path_name(how->files.items[i]);
        ok = (!strings_contain(&names, name) ||
              FAIL(error, "\"%s\" names two files called %s", *command, name)) &&
             copy_file(how->files.items[i], home, error);
        strings_add(&names, name);
    }
    buffer words = {0};
    for (size_t i = 0; i < how->words.count; i++) {
        const char *word = how->words.items[i];
        /* A program that was found on PATH is looked up again, wherever the baseline is used. */
        char *kept = strings_contain(&how->files, word) ? mem_format("./%s", path_name(word))
                                                        : mem_text(i ? word : path_name(word));
        text_add_word(&words, kept);
        free(kept);
    }
    mem_replace(command, words.data);
    buffer_free(&words);
    strings_free(&names);
    return ok;
}

bool kept_program_check(const section *part, const char *sha256, errmsg *error) {
    invocation found;
    const bool ok =
        invocation_parse(&found, part, error) &&
        ((sha256 && strcmp(found.sha256.hex, sha256) == 0) ||
         FAIL(error, "a file in %s has changed or gone since it was kept", found.folder));
    invocation_free(&found);
    return ok;
}
