#include "run/baseline.h"

#include "base/path.h"
#include "base/text.h"
#include "os/files.h"
#include "result/json.h"
#include "result/load.h"
#include "run/program_files.h"

#include <dirent.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>

/* Each strategy's files lie in kept/HASH/, named by their content, so that writing a new baseline
 * changes no file of the old one. HASH starts the SHA-256 of the files' own, in hexadecimal: the
 * plugin's, then those of its libraries by name; or a command's, in its order. That is part of the
 * format. */
#define KEPT "kept/"
enum { HASH_LENGTH = 16, MOST_FILES = 64 };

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
    for (size_t i = 0; i < files->count; i++) {
        if (strcmp(files->items[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

/* Libraries on a plugin's own run path are part of the version: they are rebuilt with it. */
static void gather(kept_files *files, const library *user, const char *search_path) {
    strings folders = path_split_list(search_path);
    for (size_t i = 0; i < user->needed.count; i++) {
        const char *name = user->needed.items[i];
        for (size_t k = 0; k < folders.count && !strchr(name, '/') && !holds(files, name) &&
                           files->count < MOST_FILES;
             k++) {
            char *path = path_join(folders.items[k], name);
            kept_file *next = &files->items[files->count];
            errmsg unused;
            if (library_read(&next->file, path, &unused)) {
                next->name = mem_text(name);
                files->count++;
                const char *own = files->flat ? NULL : next->file.search_path;
                gather(files, &next->file, own ? own : search_path);
            } else {
                library_free(&next->file);
            }
            free(path);
        }
    }
    strings_free(&folders);
}

static int by_name(const void *left, const void *right) {
    return strcmp(((const kept_file *)left)->name, ((const kept_file *)right)->name);
}

/* `home` is the folder of a kept plugin, or NULL for one that lies where it was built. */
static kept_files *linked_by(const library *plugin, const char *home) {
    kept_files *files = mem_alloc(1, sizeof *files);
    files->flat = home != NULL;
    gather(files, plugin, home ? home : plugin->search_path);
    qsort(files->items, files->count, sizeof *files->items, by_name);
    return files;
}

static void free_files(kept_files *files) {
    for (size_t i = 0; i < files->count; i++) {
        library_free(&files->items[i].file);
        free(files->items[i].name);
    }
    free(files);
}

static char *folder_for(const library *plugin, const kept_files *linked) {
    buffer hashes = {0};
    buffer_text(&hashes, plugin->sha256.hex);
    for (size_t i = 0; i < linked->count; i++) {
        buffer_text(&hashes, linked->items[i].file.sha256.hex);
    }
    char *inside = mem_format(KEPT "%.*s", HASH_LENGTH, digest_of(hashes.data, hashes.length).hex);
    buffer_free(&hashes);
    return inside;
}

static bool write_copy(const char *folder, const char *name, const library *file, errmsg *error) {
    char *path = path_join(folder, name);
    const bool ok = files_replace(path, file->content.data, file->content.length, error);
    free(path);
    return ok;
}

static bool keep(const strategy *subject, const char *folder, result_strategy *described,
                 errmsg *error) {
    if (strategy_is_program(subject)) {
        described->plugin = mem_format(KEPT "%.*s/.", HASH_LENGTH, described->sha256);
        char *home = path_join(folder, described->plugin);
        const bool ok = kept_program_save(&subject->invocation, home, &described->command, error);
        free(home);
        return ok;
    }
    kept_files *linked = linked_by(&subject->library, NULL);
    char *inside = folder_for(&subject->library, linked);
    char *home = path_join(folder, inside);
    free(described->plugin);
    described->plugin = path_join(inside, path_name(subject->path));
    bool ok = files_make_folder(home, error) &&
              write_copy(home, path_name(subject->path), &subject->library, error);
    for (kept_file *one = linked->items; one < linked->items + linked->count; one++) {
        ok = ok && write_copy(home, one->name, &one->file, error);
    }
    free(home);
    free(inside);
    free_files(linked);
    return ok;
}

/* Whether the path is kept/HASH/NAME, which is all that a baseline may name. */
static bool is_kept(const char *path) {
    const size_t start = strlen(KEPT);
    return path && text_starts(path, KEPT) &&
           strspn(path + start, "0123456789abcdef") == HASH_LENGTH &&
           path_name(path) == path + start + HASH_LENGTH + 1;
}

/* Goes by what is there, so it also clears what a save that failed or was killed had kept. */
static void remove_unused(const char *folder, const result_baseline *valid) {
    char *all = path_join(folder, KEPT);
    DIR *listing = opendir(all);
    for (const struct dirent *entry = NULL; listing && (entry = readdir(listing));) {
        char *inside = mem_format(KEPT "%s/.", entry->d_name);
        bool unused = is_kept(inside);
        for (size_t i = 0; unused && i < valid->strategy_count; i++) {
            const char *used = valid->strategies[i].plugin;
            unused = !used || strncmp(inside, used, strlen(KEPT) + HASH_LENGTH) != 0;
        }
        if (unused) {
            char *home = path_join(all, entry->d_name);
            files_remove_tree(home);
            free(home);
        }
        free(inside);
    }
    if (listing) {
        closedir(listing);
    }
    free(all);
}

bool baseline_save(experiment *work, const char *folder, errmsg *error) {
    const result_set *about = &work->result;
    const result_baseline now = {RESULT_FORMAT,        about->version, about->config,
                                 about->started,       about->host,    about->strategies,
                                 about->strategy_count};
    bool ok = files_make_folder(folder, error);
    int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    flock(lock, LOCK_EX);
    char *path = path_join(folder, BASELINE_FILE);
    result_baseline earlier = {0};
    errmsg unused;
    const bool known = !path_exists(path) || record_load(&baseline_record, &earlier, path, &unused);
    for (size_t i = 0; ok && i < work->strategy_count; i++) {
        ok = keep(work->strategies[i], folder, &now.strategies[i], error);
    }
    buffer text = {0};
    json_print(record_to_json(&baseline_record, &now), &text);
    ok = ok && files_replace(path, text.data, text.length, error);
    if (ok || known) {
        remove_unused(folder, ok ? &now : &earlier);
    }
    buffer_free(&text);
    record_free(&baseline_record, &earlier);
    free(path);
    files_close(&lock);
    return ok;
}

/* Without one of its libraries, the old version might quietly load today's. */
static bool check_linked(const library *copy, const char *home, const result_strategy *kept,
                         errmsg *error) {
    kept_files *linked = linked_by(copy, home);
    char *inside = folder_for(copy, linked);
    const bool ok = text_starts(kept->plugin, inside) ||
                    FAIL(error, "a library in %s has changed or gone since it was kept", home);
    free(inside);
    free_files(linked);
    return ok;
}

static bool check_copy(const section *part, const result_strategy *kept, errmsg *error) {
    library copy;
    const bool ok = library_read(&copy, part->plugin, error) &&
                    ((kept->sha256 && strcmp(copy.sha256.hex, kept->sha256) == 0) ||
                     FAIL(error, "%s has changed since it was kept", part->plugin)) &&
                    check_linked(&copy, part->libraries, kept, error);
    library_free(&copy);
    return ok;
}

static bool restore(plan *old, const char *folder, const result_strategy *kept, errmsg *error) {
    if (!is_kept(kept->plugin)) {
        return FAIL(error, "it names no file in " KEPT);
    }
    section *part = plan_add(old, kept->kind == KIND_SOLVER ? SECTION_SOLVER : SECTION_GENERATOR,
                             kept->label, folder);
    char *joined = path_join(folder, kept->plugin);
    if (kept->command) {
        mem_replace(&part->folder, joined);
    } else {
        part->plugin = path_absolute(joined);
        part->libraries = path_folder(part->plugin);
    }
    free(joined);
    part->flags = kept->flags;
    mem_replace(&part->function, kept->function);
    mem_replace(&part->command, kept->command);
    mem_replace(&part->layout, kept->layout);
    mem_replace(&part->output, kept->output);
    for (size_t i = 0; i < kept->option_count; i++) {
        *APPEND(part->options, part->option_count) = (plugin_option){
            mem_text(kept->options[i].name), mem_text(kept->options[i].text), mem_text(folder)};
    }
    return kept->command ? kept_program_check(part, kept->sha256, error)
                         : check_copy(part, kept, error);
}

bool baseline_load(plan *old, const char *folder, errmsg *error) {
    char *path = path_join(folder, BASELINE_FILE);
    result_baseline kept = {0};
    bool ok =
        (path_exists(path) || FAIL(error,
                                   "%s is no baseline: it has no " BASELINE_FILE "; make one with "
                                   "sbench baseline CONFIG DIR, or name a commit as git:REF",
                                   folder)) &&
        record_load(&baseline_record, &kept, path, error) &&
        (kept.strategy_count || FAIL(error, "%s is damaged: it names no strategy", path));
    for (size_t i = 0; ok && i < kept.strategy_count; i++) {
        ok = restore(old, folder, &kept.strategies[i], error) ||
             FAIL_WITHIN(error, "the baseline of %s is damaged", kept.strategies[i].label);
    }
    record_free(&baseline_record, &kept);
    free(path);
    return ok;
}
