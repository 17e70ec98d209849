/* The files of a plugin's old version: the plugin, and the libraries on its own run path. */
#include "exec/plugin/plugin.h"

#include "base/path.h"
#include "base/shell_words.h"
#include "base/text.h"
#include "os/files.h"
#include "os/locate.h"
#include "os/process/script.h"

#include <string.h>

enum { MOST_FILES = 64 };

typedef struct kept_file {
    char *name;
    library file;
} kept_file;

typedef struct kept_files {
    kept_file items[MOST_FILES];
    size_t count;
    bool flat; /* all lie in one folder, whatever their run paths say */
} kept_files;

static bool holds(const kept_files *files, const char *name) {
    return FIND(file, files->items, files->count, strcmp(file->name, name) == 0);
}

/* Libraries on a plugin's own run path are part of the version: they are rebuilt with it. */
static void gather(kept_files *files, const library *user, const char *search_path) {
    AUTO(strings) folders = text_split(search_path, ":");
    for (size_t i = 0; i < user->needed.count; i++) {
        const char *name = user->needed.items[i];
        for (size_t k = 0; k < folders.count && !strchr(name, '/') && !holds(files, name) &&
                           files->count < MOST_FILES;
             k++) {
            AUTO_FREE char *path = path_join(folders.items[k], name);
            kept_file *next = &files->items[files->count];
            if (library_read(&next->file, path, IGNORE_ERROR)) {
                next->name = mem_text(name);
                files->count++;
                const char *own = files->flat ? NULL : next->file.search_path;
                gather(files, &next->file, own ? own : search_path);
            } else {
                library_free(&next->file);
            }
        }
    }
}

static int by_name(const void *left, const void *right) {
    return strcmp(((const kept_file *)left)->name, ((const kept_file *)right)->name);
}

/* `home` is the folder of a kept plugin, or NULL for one that lies where it was built. */
static kept_files linked_by(const library *plugin, const char *home) {
    kept_files files = {.flat = home != NULL};
    gather(&files, plugin, home ? home : plugin->search_path);
    qsort(files.items, files.count, sizeof *files.items, by_name);
    return files;
}

static void kept_files_free(kept_files *files) {
    for (EACH(one, files->items, files->count)) {
        library_free(&one->file);
        free(one->name);
    }
}

static char *folder_for(const library *plugin, const kept_files *linked) {
    AUTO(buffer) hashes = {0};
    buffer_text(&hashes, plugin->sha256.hex);
    for (size_t i = 0; i < linked->count; i++) {
        buffer_text(&hashes, linked->items[i].file.sha256.hex);
    }
    return mem_format(KEPT_FOLDER "%.*s", KEPT_HASH_LENGTH,
                      digest_of(hashes.data, hashes.length).hex);
}

static bool write_copy(const char *folder, const char *name, const library *file, errmsg *error) {
    AUTO_FREE char *path = path_join(folder, name);
    return files_replace(path, file->content.data, file->content.length, error);
}

static bool plugin_keep(const strategy *self, const char *folder, char **place, char **command,
                        errmsg *error) {
    (void)command;
    AUTO(kept_files) linked = linked_by(&self->library, NULL);
    AUTO_FREE char *inside = folder_for(&self->library, &linked);
    AUTO_FREE char *home = path_join(folder, inside);
    free(*place);
    *place = path_join(inside, path_name(self->state));
    bool ok = files_make_folder(home, error) &&
              write_copy(home, path_name(self->state), &self->library, error);
    for (EACH(one, linked.items, linked.count)) {
        ok = ok && write_copy(home, one->name, &one->file, error);
    }
    return ok;
}

/* Without one of its libraries, the old version might quietly load today's. */
static bool check_linked(const library *copy, const char *home, const char *place, errmsg *error) {
    AUTO(kept_files) linked = linked_by(copy, home);
    AUTO_FREE char *inside = folder_for(copy, &linked);
    return text_starts(place, inside) ||
           FAIL(error, "a library in %s has changed or gone since it was kept", home);
}

static bool plugin_restore(section *part, const char *folder, const char *place, const char *sha256,
                           errmsg *error) {
    AUTO_FREE char *joined = path_join(folder, place);
    part->plugin = path_absolute(joined);
    part->libraries = path_folder(part->plugin);
    AUTO(library) copy = {0};
    return library_read(&copy, part->plugin, error) &&
           (text_same(copy.sha256.hex, sha256) ||
            FAIL(error, "%s has changed since it was kept", part->plugin)) &&
           check_linked(&copy, part->libraries, place, error);
}

/* A plugin given by name is where today's is, or else wherever the build put one of that name. If
 * there is none, it is not this repository's, and both sides use the same. */
static char *find_in_checkout(const checkout *old, const char *name) {
    AUTO_FREE char *today = locate_plugin(name, ".", IGNORE_ERROR);
    char *path = today ? checkout_counterpart(old, today) : NULL;
    if (!path || !path_exists(path)) {
        AUTO(buffer) found = {0};
        script_run("find \"$1\" -name .git -prune -o -name \"$2.so\" -print | sort | head -n 1",
                   NULL, (const char *[]){old->folder, name, NULL}, &found, IGNORE_ERROR);
        if (found.length) {
            mem_replace(&path, found.data);
        }
    }
    return path;
}

static void move_flags(char **flags, const checkout *old) {
    AUTO(strings) words = {0};
    if (!*flags || !shell_words_split(*flags, &words, IGNORE_ERROR)) {
        return;
    }
    buffer moved = {0};
    for (EACH(word, words.items, words.count)) {
        AUTO_FREE char *whole = checkout_lead_paths(old, *word);
        text_add_word(&moved, whole);
    }
    free(*flags);
    *flags = buffer_take(&moved);
}

/* Relative paths start from the section's folder, so moving that moves them all. Their text stays
 * as it is, since __FILE__ puts it into the code. */
static bool relocate_sources(section *part, const checkout *old) {
    free(part->folder);
    part->folder = checkout_path(old, ".");
    AUTO(strings) files = {0};
    AUTO(buffer) source = {0};
    bool all_exist = shell_words_split(part->source, &files, IGNORE_ERROR);
    for (EACH(file, files.items, files.count)) {
        AUTO_FREE char *path = checkout_path(old, *file);
        AUTO_FREE char *as_written = path_join(part->folder, *file);
        text_add_word(&source, path_same(path, as_written) ? *file : path);
        all_exist = all_exist && path_exists(path);
    }
    mem_replace(&part->source, buffer_string(&source));
    move_flags(&part->cc, old);
    move_flags(&part->cflags, old);
    move_flags(&part->ldflags, old);
    return all_exist;
}

static bool plugin_relocate(section *part, const checkout *old) {
    if (part->source) {
        return relocate_sources(part, old);
    }
    const char *name = plugin_name_of(part);
    char *path = locate_is_path(name) ? checkout_path(old, name) : find_in_checkout(old, name);
    if (path) {
        free(part->plugin);
        part->plugin = path;
    }
    return !path || path_exists(path);
}

static bool plugin_comes_from(const section *part, const char *folder) {
    AUTO(strings) files = {0};
    shell_words_split(part->source, &files, IGNORE_ERROR);
    return (part->plugin && text_starts(part->plugin, folder)) ||
           FIND(file, files.items, files.count,
                text_starts(**file == '/' ? *file : part->folder, folder));
}

const file_ops plugin_file_ops = {.keep = plugin_keep,
                                  .restore = plugin_restore,
                                  .relocate = plugin_relocate,
                                  .comes_from = plugin_comes_from};
