#include "exec/program/fresh_folder.h"

#include "base/path.h"
#include "base/text.h"
#include "os/files.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>

#define SUBFOLDER "outer/inner/run"

/* Our own files get this time of last change, the start of 2000. Any other one shows a write. */
enum { UNTOUCHED = 946684800 };

enum { MOST_SEARCHED = 50000 };

bool fresh_folder_make(fresh_folder *self, child_spec *spec, errmsg *error) {
    const char *base = getenv("TMPDIR");
    AUTO_FREE char *top = path_join(base && *base == '/' ? base : "/tmp", "sbench-XXXXXX");
    if (!mkdtemp(top)) {
        return FAIL(error, "cannot create a folder like %s: %s", top, strerror(errno));
    }
    *self = (fresh_folder){mem_text(top), path_join(top, SUBFOLDER)};
    spec->folder = self->top;
    spec->subfolder = SUBFOLDER;
    spec->removes_folder = true;
    return files_make_folder(self->path, error);
}

void fresh_folder_free(fresh_folder *self) {
    free(self->top);
    free(self->path);
}

static bool mark_untouched(const char *path, errmsg *error) {
    const struct timespec times[] = {{.tv_sec = UNTOUCHED}, {.tv_sec = UNTOUCHED}};
    return utimensat(AT_FDCWD, path, times, 0) == 0 ||
           FAIL(error, "cannot set the time of %s: %s", path, strerror(errno));
}

bool fresh_folder_put(const fresh_folder *self, const char *name, const buffer *content,
                      errmsg *error) {
    AUTO_FREE char *path = path_join(self->path, name);
    return files_put(path, content, 0644, error) && mark_untouched(path, error);
}

bool fresh_folder_copy(const fresh_folder *self, const char *name, const char *from,
                       errmsg *error) {
    AUTO_FREE char *path = path_join(self->path, name);
    return files_copy(from, path, error) && mark_untouched(path, error);
}

static bool was_written(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_mtime != UNTOUCHED;
}

/* A path from the top folder, as the program would write it. */
static char *as_seen_by_program(const char *from_top) {
    buffer path = {0};
    char folder[] = SUBFOLDER "/";
    for (size_t length = strlen(folder); !text_starts(from_top, folder);) {
        do {
            folder[--length] = '\0';
        } while (length && folder[length - 1] != '/');
        buffer_text(&path, "../");
    }
    buffer_text(&path, from_top + strlen(folder));
    return buffer_take(&path);
}

static bool is_python_cache(const char *path) {
    return strcmp(path_name(path), "__pycache__") == 0;
}

int fresh_folder_open(const fresh_folder *self, const char *name, flaw *missing) {
    AUTO_FREE char *path = path_join(self->path, name);
    if (was_written(path)) {
        const int fd = open(path, O_RDONLY | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC);
        if (fd < 0) {
            flaw_set(missing, "the file cannot be read: %s", strerror(errno));
        }
        return fd;
    }
    AUTO(strings) all = files_list_tree(self->top, is_python_cache, MOST_SEARCHED);
    AUTO(strings) written = {0};
    for (EACH(one, all.items, all.count)) {
        AUTO_FREE char *whole = path_join(self->top, *one);
        if (was_written(whole)) {
            strings_adopt(&written, as_seen_by_program(*one));
        }
    }
    AUTO_FREE char *names = text_list(&written);
    flaw_set(missing, "the program did not write this file in the folder that it ran in%s%s",
             written.count ? "; it wrote " : "", names);
    return -1;
}
