#include "builds/mirror.h"

#include "base/path.h"
#include "base/shell_words.h"
#include "base/text.h"
#include "os/files.h"
#include "os/installed.h"

#include <string.h>

/* Packages are large and seldom the user's, so a baseline has only their hashes. But Node looks for
 * its packages beside the script, wherever that is. */
static bool is_copied(const named_text *file) {
    return !installed_package_path(file->name) || strstr(file->name, "/node_modules/");
}

static bool lies_in(const char *home, const named_text *file) {
    AUTO_FREE char *path = path_join(home, path_name(file->name));
    digest found;
    return digest_of_file(path, &found) && text_same(found.hex, file->text);
}

static bool copy_file(const named_text *file, const char *mirror, errmsg *error) {
    AUTO_FREE char *to = mem_format("%s%s", mirror, file->name);
    AUTO_FREE char *folder = path_folder(to);
    digest found;
    /* The earlier baseline may have the same mirror, which must stay whole. */
    return (digest_of_file(to, &found) && text_same(found.hex, file->text)) ||
           (files_make_folder(folder, error) && files_copy(file->name, to, error));
}

static char *place_for(const result_strategy *kept) {
    AUTO(buffer) listing = {0};
    buffer_text(&listing, "files\n");
    for (EACH(file, kept->files, kept->file_count)) {
        buffer_format(&listing, "%s %s\n", file->text, file->name);
    }
    return mem_format(KEPT_FOLDER "%.*s/.", KEPT_HASH_LENGTH,
                      digest_of(listing.data, listing.length).hex);
}

static bool make_options_absolute(result_strategy *kept) {
    bool any = false;
    for (EACH(option, kept->options, kept->option_count)) {
        AUTO_FREE char *path = path_absolute(option->text);
        if (*option->text &&
            FIND(file, kept->files, kept->file_count, path_is_within(file->name, path))) {
            mem_replace(&option->text, path);
            any = true;
        }
    }
    return any;
}

/* An interpreter that the command names by a relative path, as in a virtual environment, is not in
 * the mirror, and so gets its whole path. */
static char *command_for(const section *part, const result_strategy *kept) {
    const char *rest = part->command;
    AUTO(strings) first = {0};
    shell_words_take(&rest, &first, IGNORE_ERROR);
    AUTO_FREE char *joined = path_join(part->folder, first.items[0]);
    AUTO_FREE char *program = path_absolute(joined);
    if (!strchr(first.items[0], '/') || result_file_hash(kept, program)) {
        return mem_text(part->command);
    }
    buffer command = {0};
    text_add_word(&command, program);
    buffer_join(&command, " ", rest);
    return buffer_take(&command);
}

bool mirror_keep(const strategy *subject, result_strategy *kept, const char *baseline,
                 errmsg *error) {
    AUTO_FREE char *copy = path_join(baseline, kept->plugin);
    AUTO_FREE char *home = path_folder(copy);
    if (!make_options_absolute(kept) &&
        !FIND(file, kept->files, kept->file_count, is_copied(file) && !lies_in(home, file))) {
        return true;
    }
    kept->mirror = place_for(kept);
    kept->folder = path_absolute(subject->section->folder);
    kept->mirrored_command = subject->section->command ? command_for(subject->section, kept) : NULL;
    AUTO_FREE char *mirror = path_join(baseline, kept->mirror);
    bool ok = true;
    for (EACH(file, kept->files, kept->file_count)) {
        ok = ok && (!is_copied(file) || copy_file(file, mirror, error));
    }
    return ok;
}

/* A library is found by its name alone, from a run path that may lead anywhere. */
static bool check_copies(const result_strategy *kept, const char *mirror, strings *library_folders,
                         errmsg *error) {
    for (EACH(file, kept->files, kept->file_count)) {
        AUTO_FREE char *path = mem_format("%s%s", mirror, file->name);
        digest found;
        if (!is_copied(file)) {
            continue;
        }
        if (!digest_of_file(path, &found) || !text_same(found.hex, file->text)) {
            return FAIL(error, "%s has changed or gone since it was kept", path);
        }
        if (text_ends(path, ".so") || strstr(path_name(path), ".so.")) {
            AUTO_FREE char *folder = path_folder(path);
            strings_add_once(library_folders, folder);
        }
    }
    return true;
}

/* The files were kept from a copy of the working tree, while our variables name the tree itself. */
static void lead_from_working_tree(section *part, const result_baseline *whole, const char *mirror,
                                   const strings *library_folders) {
    AUTO(strings) earlier = {0};
    strings_add_all(&earlier, &part->environment);
    AUTO_FREE char *copy = mem_format("%s%s", mirror, whole->built_in);
    checkout_lead_settings(&(checkout){.folder = copy, .working_tree = whole->working_tree}, part,
                           library_folders);
    for (EACH(variable, earlier.items, earlier.count)) {
        const size_t length = strcspn(*variable, "=") + 1;
        if (!FIND(own, part->environment.items, part->environment.count,
                  strncmp(*own, *variable, length) == 0)) {
            strings_add(&part->environment, *variable);
        }
    }
}

bool mirror_restore(section *part, const result_baseline *whole, const result_strategy *kept,
                    const char *baseline, errmsg *error) {
    if (!kept->mirror) {
        return true;
    }
    AUTO_FREE char *place = place_for(kept);
    AUTO_FREE char *joined = path_join(baseline, place);
    AUTO_FREE char *mirror = path_absolute(joined);
    AUTO(strings) library_folders = {0};
    if (part->libraries) {
        strings_add(&library_folders, part->libraries);
    }
    if (!kept->folder || !text_same(kept->mirror, place)) {
        return FAIL(error, "its list of files does not match its mirror");
    }
    if (!check_copies(kept, mirror, &library_folders, error)) {
        return false;
    }
    const checkout old = {.folder = mirror, .working_tree = "", .config_folder = kept->folder};
    checkout_lead_settings(&old, part, &library_folders);
    if (whole->working_tree && whole->built_in) {
        lead_from_working_tree(part, whole, mirror, &library_folders);
    }
    if (kept->mirrored_command) {
        /* It runs there even if that has no file, and git would not keep an empty folder. */
        AUTO_FREE char *folder = checkout_path(&old, ".");
        files_make_folder(folder, IGNORE_ERROR);
        mem_replace(&part->command, kept->mirrored_command);
        strategy_backend(part)->files->relocate(part, &old);
    }
    return true;
}
