#include "os/installed.h"

#include "base/path.h"
#include "base/text.h"
#include "os/locate.h"

#include <string.h>
#include <unistd.h>

static const char *const system_folders[] = {
    "/bin/",       "/etc/",         "/gnu/",      "/lib/",       "/lib32/",
    "/lib64/",     "/nix/",         "/proc/",     "/run/",       "/sbin/",
    "/snap/",      "/sys/",         "/usr/bin/",  "/usr/lib/",   "/usr/lib32/",
    "/usr/lib64/", "/usr/libexec/", "/usr/sbin/", "/usr/share/", "/var/cache/",
};

/* A cluster's compiler modules bring these along, in folders of their own. */
static const char *const compiler_libraries[] = {
    "libstdc++.so", "libgcc_s.so",  "libgomp.so", "libgfortran.so", "libquadmath.so",
    "libc++.so",    "libc++abi.so", "libomp.so",  "libunwind.so",
};

static const char *const interpreters[] = {
    "python", "pypy", "java",   "node",  "bun",  "deno",   "ruby",  "perl",
    "php",    "lua",  "luajit", "julia", "mono", "dotnet", "cargo",
};

static const char *const package_folders[] = {
    "/site-packages/", "/dist-packages/", "/node_modules/", "/.m2/", "/.gradle/", "/.rustup/"};

const char *installed_package_path(const char *path) {
    const char *const *folder =
        FIND(name, package_folders, COUNT_OF(package_folders), strstr(path, *name));
    return folder ? strstr(path, *folder) + strlen(*folder) : NULL;
}

/* The keepers are copies of this program, so they open whatever it has mapped. */
static bool is_mapped(const char *maps, const char *path) {
    AUTO_FREE char *real = realpath(path, NULL);
    AUTO_FREE char *line_end = mem_format(" %s\n", real ? real : path);
    return strstr(maps, line_end);
}

static bool is_system(const char *path) {
    return FIND(folder, system_folders, COUNT_OF(system_folders), text_starts(path, *folder)) ||
           FIND(name, compiler_libraries, COUNT_OF(compiler_libraries),
                text_starts(path_name(path), *name));
}

/* The interpreter's name, if the file is called that, with or without a version; else NULL. */
static const char *interpreter_of(const char *path) {
    const char *file = path_name(path);
    const char *const *found =
        FIND(name, interpreters, COUNT_OF(interpreters),
             text_starts(file, *name) &&
                 !file[strlen(*name) + strspn(file + strlen(*name), "0123456789.")]);
    return found ? *found : NULL;
}

/* A runtime is the folder above an interpreter's bin/, or above the shims/ of a version manager.
 * Where other software is installed too, only the files that bear its name are the runtime's. */
static void add_runtime(strings *starts, const char *program, const char *users_folder) {
    const char *name = interpreter_of(program);
    AUTO_FREE char *folder = path_folder(program);
    AUTO_FREE char *prefix = text_ends(folder, "/bin") || text_ends(folder, "/shims")
                                 ? path_folder(folder)
                                 : mem_text(folder);
    if (text_ends(prefix, "/local") || text_ends(prefix, "/.local")) {
        strings_adopt(starts, mem_format("%s/bin/%s", prefix, name));
        strings_adopt(starts, mem_format("%s/lib/%s", prefix, name));
        strings_adopt(starts, mem_format("%s/lib/lib%s", prefix, name));
    } else if (!path_is_within(users_folder, prefix)) {
        strings_adopt(starts, mem_format("%s/", prefix));
    }
}

/* A hidden file of the home folder is a tool's setting, and may be secret. But code is installed
 * and cached there too. */
static bool is_setting(const char *path, const char *users_folder) {
    const char *given = getenv("HOME");
    AUTO_FREE char *home = path_absolute(given ? given : "/");
    AUTO_FREE char *hidden = path_join(home, ".");
    if (!text_starts(path, hidden)) {
        return false;
    }
    AUTO_FREE char *top = mem_slice(path, strlen(hidden) + strcspn(path + strlen(hidden), "/"));
    return !text_ends(top, "/.local") && !text_ends(top, "/.cache") &&
           !path_is_within(users_folder, top) && !strstr(path_name(path), ".so") &&
           access(path, X_OK) != 0;
}

/* Python reads the cached DIR/__pycache__/NAME.TAG.pyc in place of DIR/NAME.py. */
static char *source_of(const char *path) {
    const char *cache = strstr(path, "/__pycache__/");
    const char *name = path_name(path);
    return cache ? mem_format("%.*s/%.*s.py", (int)(cache - path), path, (int)strcspn(name, "."),
                              name)
                 : mem_text(path);
}

strings installed_leave_out(const strings *paths, const char *folder) {
    AUTO(strings) runtimes = {0};
    for (EACH(path, paths->items, paths->count)) {
        if (interpreter_of(*path) && !is_system(*path)) {
            add_runtime(&runtimes, *path, folder);
        }
    }
    AUTO(buffer) maps = {0};
    path_read("/proc/self/maps", 1 << 24, &maps, IGNORE_ERROR);
    strings own = {0};
    for (EACH(used, paths->items, paths->count)) {
        AUTO_FREE char *path = source_of(*used);
        const bool of_a_tool =
            FIND(start, runtimes.items, runtimes.count, text_starts(path, *start)) ||
            is_setting(path, folder);
        if (!is_system(path) && (!of_a_tool || installed_package_path(path)) &&
            !locate_is_bundled(path) && !is_mapped(buffer_string(&maps), path)) {
            strings_add_once(&own, path);
        }
    }
    return own;
}
