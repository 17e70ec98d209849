#include "os/locate.h"

#include "base/path.h"
#include "base/text.h"
#include "os/machine.h"

#include <dirent.h>
#include <string.h>

static strings plugin_folders(void) {
    strings folders = path_split_list(getenv("SBENCH_PLUGIN_PATH"));
    strings_adopt(&folders, machine_beside_program("plugins"));
    strings_adopt(&folders, machine_beside_program(BIN_TO_PLUGINS));
    return folders;
}

static strings config_folders(void) {
    strings folders = {0};
    strings_adopt(&folders, machine_beside_program("configs"));
    strings_adopt(&folders, machine_beside_program(BIN_TO_DATA "/configs"));
    return folders;
}

static int by_name(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

static strings names_in(const strings *folders, const char *extension) {
    strings names = {0};
    for (size_t i = 0; i < folders->count; i++) {
        DIR *folder = opendir(folders->items[i]);
        if (!folder) {
            continue;
        }
        for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
            char *name = path_stem(entry->d_name);
            if (text_ends(entry->d_name, extension)) {
                strings_add_once(&names, name);
            }
            free(name);
        }
        closedir(folder);
    }
    if (names.count) {
        qsort(names.items, names.count, sizeof *names.items, by_name);
    }
    return names;
}

/* Takes the folders. On a miss, adds the nearest name or all of them to the message. */
static char *search(strings folders, const char *name, const char *extension, errmsg *error) {
    char *found = NULL;
    for (size_t i = 0; i < folders.count && !found; i++) {
        char *path = mem_format("%s/%s%s", folders.items[i], name, extension);
        found = path_exists(path) ? path_absolute(path) : NULL;
        free(path);
    }
    if (!found) {
        strings names = names_in(&folders, extension);
        suggestion nearest = {.typed = name};
        buffer all = {0};
        for (size_t i = 0; i < names.count; i++) {
            suggestion_offer(&nearest, names.items[i]);
            buffer_join(&all, ", ", names.items[i]);
        }
        suggestion_append(&nearest, error);
        if (names.count && !suggestion_is_close(&nearest)) {
            error_set(error, "%s; there are: %s", error->text, all.data);
        }
        buffer_free(&all);
        strings_free(&names);
    }
    strings_free(&folders);
    return found;
}

bool locate_is_path(const char *name) {
    return strchr(name, '/') || text_ends(name, ".so") || strstr(name, ".so.");
}

char *locate_plugin(const char *name, const char *folder, errmsg *error) {
    if (!locate_is_path(name)) {
        error_set(error, "no plugin named \"%s\" in SBENCH_PLUGIN_PATH or beside the program",
                  name);
        return search(plugin_folders(), name, ".so", error);
    }
    char *path = path_join(folder, name);
    char *absolute = path_absolute(path);
    free(path);
    return absolute;
}

strings locate_plugin_names(void) {
    strings folders = plugin_folders();
    const strings names = names_in(&folders, ".so");
    strings_free(&folders);
    return names;
}

char *locate_config(const char *name, errmsg *error) {
    return path_exists(name) || strpbrk(name, "/.") ? mem_text(name)
                                                    : locate_bundled_config(name, error);
}

char *locate_bundled_config(const char *name, errmsg *error) {
    error_set(error, "there is no config file or bundled config \"%s\"", name);
    return search(config_folders(), name, ".ini", error);
}

/* A path from the program's folder: the first in a build tree, the second once installed. */
static char *in_either_tree(const char *built, const char *installed) {
    char *mark = machine_beside_program("sbenchConfig.cmake");
    char *path = machine_beside_program(path_exists(mark) ? built : installed);
    char *normal = path_normal(path);
    free(path);
    free(mark);
    return normal;
}

char *locate_data(const char *name) {
    char *folder = in_either_tree(".", BIN_TO_DATA);
    char *path = path_join(folder, name);
    free(folder);
    return path;
}

char *locate_package(void) {
    return in_either_tree(".", BIN_TO_PACKAGE);
}

char *locate_sbench(void) {
    char *program = machine_beside_program("sbench");
    char *on_path = machine_find_program("sbench");
    char *real = on_path ? realpath(on_path, NULL) : NULL;
    if (real && strcmp(real, program) == 0) {
        mem_replace(&program, "sbench");
    }
    free(real);
    free(on_path);
    return program;
}
