#include "os/locate.h"

#include "base/path.h"
#include "base/text.h"
#include "os/machine.h"

#include <dirent.h>
#include <string.h>

static strings plugin_folders(void) {
    strings folders = text_split(getenv("SBENCH_PLUGIN_PATH"), ":");
    strings_adopt(&folders, machine_beside_program("plugins"));
    strings_adopt(&folders, machine_beside_program(BIN_TO_PLUGINS));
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
            AUTO_FREE char *name = path_stem(entry->d_name);
            if (text_ends(entry->d_name, extension)) {
                strings_add_once(&names, name);
            }
        }
        closedir(folder);
    }
    if (names.count) {
        qsort(names.items, names.count, sizeof *names.items, by_name);
    }
    return names;
}

/* If there is no such file, this adds the nearest name, or else all names, to the message. */
static char *search(const strings *folders, const char *name, const char *extension,
                    errmsg *error) {
    for (EACH(folder, folders->items, folders->count)) {
        AUTO_FREE char *path = mem_format("%s/%s%s", *folder, name, extension);
        if (path_exists(path)) {
            return path_absolute(path);
        }
    }
    AUTO(strings) names = names_in(folders, extension);
    suggestion nearest = {.typed = name};
    AUTO(buffer) all = {0};
    for (EACH(known, names.items, names.count)) {
        suggestion_offer(&nearest, *known);
        buffer_join(&all, ", ", *known);
    }
    suggestion_append(&nearest, error);
    if (names.count && !suggestion_is_close(&nearest)) {
        error_set(error, "%s; there are: %s", error->text, all.data);
    }
    return NULL;
}

bool locate_is_path(const char *name) {
    return strchr(name, '/') || text_ends(name, ".so") || strstr(name, ".so.");
}

char *locate_plugin(const char *name, const char *folder, errmsg *error) {
    if (locate_is_path(name)) {
        AUTO_FREE char *path = path_join(folder, name);
        return path_absolute(path);
    }
    AUTO(strings) folders = plugin_folders();
    error_set(error, "no plugin named \"%s\" in SBENCH_PLUGIN_PATH or beside the program", name);
    return search(&folders, name, ".so", error);
}

bool locate_is_bundled(const char *path) {
    AUTO_FREE char *folder = path_folder(path);
    AUTO_FREE char *built = machine_beside_program("plugins");
    AUTO_FREE char *installed = machine_beside_program(BIN_TO_PLUGINS);
    return path_same(folder, built) || path_same(folder, installed);
}

strings locate_plugin_names(void) {
    AUTO(strings) folders = plugin_folders();
    return names_in(&folders, ".so");
}

char *locate_config(const char *name, errmsg *error) {
    return path_exists(name) || strpbrk(name, "/.") ? mem_text(name)
                                                    : locate_bundled_config(name, error);
}

char *locate_bundled_config(const char *name, errmsg *error) {
    AUTO(strings) folders = {0};
    strings_adopt(&folders, machine_beside_program("configs"));
    strings_adopt(&folders, machine_beside_program(BIN_TO_DATA "/configs"));
    error_set(error, "there is no config file or bundled config \"%s\"", name);
    return search(&folders, name, ".ini", error);
}

/* In a build tree, everything lies beside the program. `installed` is a path from its folder. */
static char *bundled_folder(const char *installed) {
    AUTO_FREE char *mark = machine_beside_program("sbenchConfig.cmake");
    AUTO_FREE char *path = machine_beside_program(path_exists(mark) ? "." : installed);
    return path_normal(path);
}

char *locate_data(const char *name) {
    AUTO_FREE char *folder = bundled_folder(BIN_TO_DATA);
    return path_join(folder, name);
}

char *locate_package(void) {
    return bundled_folder(BIN_TO_PACKAGE);
}

char *locate_headers(void) {
    AUTO_FREE char *folder = bundled_folder(BIN_TO_INCLUDE);
    AUTO_FREE char *linked = path_join(folder, "include/sbench/plugin.h");
    return path_exists(linked) ? path_join(folder, "include") : mem_text(folder);
}

char *locate_sbench(void) {
    AUTO_FREE char *program = machine_beside_program("sbench");
    AUTO_FREE char *on_path = machine_find_program("sbench");
    AUTO_FREE char *real = on_path ? realpath(on_path, NULL) : NULL;
    return mem_text(text_same(real, program) ? "sbench" : program);
}
