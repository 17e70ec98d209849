#include "exec/program/invocation.h"

#include "base/path.h"
#include "base/shell_words.h"
#include "base/text.h"
#include "os/machine.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static bool take_word(const char **text, strings *words, errmsg *error) {
    const char *start = *text;
    const bool closed = shell_words_take(text, words, error);
    if (strspn(start, "|&;<>") > 0 || text_starts(start, "2>")) {
        return FAIL(error,
                    "no shell is involved, so %.*s means nothing here; write sh -c '...', or "
                    "use {in} and output",
                    (int)strcspn(start, " \t"), start);
    }
    return closed;
}

/* Our own programs come before PATH, where a game may be called sudoku too. */
static char *find_by_name(const char *name) {
    char *path = machine_beside_program(name);
    if ((!strcmp(name, "sudoku") || !strcmp(name, "sbench")) && path_is_regular(path)) {
        return path;
    }
    free(path);
    return machine_find_program(name);
}

static bool find_program(invocation *self, errmsg *error) {
    char **word = &self->words.items[0];
    const bool own = strchr(*word, '/');
    AUTO_FREE char *beside = path_join(self->folder, *word);
    AUTO_FREE char *path = own ? path_absolute(beside) : find_by_name(*word);
    bool ok = false;
    if (!path) {
        error_set(error, "there is no program \"%s\" on PATH%s", *word,
                  path_exists(beside) ? "; for the file beside the config, start it with ./" : "");
    } else if (access(path, X_OK) != 0 || path_is_folder(path)) {
        error_set(error, "cannot run %s: %s", path,
                  strerror(path_is_folder(path) ? EISDIR : errno));
    } else {
        ok = true;
        if (own) {
            strings_add(&self->files, path);
        }
        mem_replace(word, path);
    }
    return ok;
}

static void find_files(invocation *self) {
    for (size_t i = 1; i < self->words.count; i++) {
        char **word = &self->words.items[i];
        AUTO_FREE char *beside = path_join(self->folder, *word);
        if (path_is_regular(beside) && !(self->output && strcmp(*word, self->output) == 0)) {
            free(*word);
            *word = path_absolute(beside);
            strings_add_once(&self->files, *word);
        }
    }
}

static bool hash_files(invocation *self, errmsg *error) {
    AUTO(buffer) hashes = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < self->files.count; i++) {
        AUTO(buffer) content = {0};
        ok = path_read(self->files.items[i], INVOCATION_MOST_BYTES, &content, error);
        buffer_text(&hashes, digest_of(buffer_string(&content), content.length).hex);
    }
    self->sha256 = digest_of(buffer_string(&hashes), hashes.length);
    return ok;
}

/* A file outside the fresh folder could be left over from an earlier run. */
static bool check_output(const char *name, errmsg *error) {
    return !name || (*name != '/' && !strstr(name, "..")) ||
           FAIL(error, "output names a file in the program's fresh folder, not %s", name);
}

bool invocation_parse(invocation *self, const section *part, errmsg *error) {
    *self = (invocation){.folder = path_absolute(part->folder)};
    strings_add_all(&self->environment, &part->environment);
    for (const char *text = part->command; *text;) {
        if (!take_word(&text, &self->words, error)) {
            return FAIL_WITHIN(error, "command");
        }
    }
    self->reads_file = invocation_has(self, "{in}");
    mem_replace(&self->output, part->output                    ? part->output
                               : invocation_has(self, "{out}") ? "output.txt"
                                                               : NULL);
    if (!self->words.count) {
        return FAIL(error, "the command is empty");
    }
    if (!find_program(self, error) || !check_output(self->output, error)) {
        return false;
    }
    find_files(self);
    return (layout_parse(part->layout ? part->layout : "line", &self->layout, error) ||
            FAIL_WITHIN(error, "layout")) &&
           hash_files(self, error);
}

void invocation_free(invocation *self) {
    for (EACH(relinked, self->code_layouts, self->code_layout_count)) {
        invocation_free(relinked);
    }
    free(self->code_layouts);
    strings_free(&self->words);
    strings_free(&self->files);
    strings_free(&self->environment);
    free(self->folder);
    free(self->output);
    *self = (invocation){0};
}

bool invocation_has(const invocation *self, const char *placeholder) {
    return FIND(word, self->words.items, self->words.count, strstr(*word, placeholder));
}

strings invocation_fill(const invocation *self, const char *fresh_folder, uint64_t count,
                        uint64_t limit, uint64_t seed) {
    AUTO_FREE char *in = path_join(fresh_folder, INVOCATION_INPUT);
    AUTO_FREE char *out = path_join(fresh_folder, self->output ? self->output : "");
    AUTO_FREE char *count_text = mem_format("%ju", (uintmax_t)count);
    AUTO_FREE char *limit_text = mem_format("%ju", (uintmax_t)GREATER(limit, 1));
    AUTO_FREE char *seed_text = mem_format("%ju", (uintmax_t)seed);
    const char *const pairs[] = {"{in}",    in,         "{out}",  out,       "{count}", count_text,
                                 "{limit}", limit_text, "{seed}", seed_text, NULL};
    strings filled = {0};
    for (size_t i = 0; i < self->words.count; i++) {
        buffer word = {0};
        text_substitute(&word, self->words.items[i], pairs);
        strings_adopt(&filled, buffer_take(&word));
    }
    strings_adopt(&filled, NULL);
    return filled;
}
