/* An entry is a folder COMMIT-HASH with the checkout in `tree`, and a file `built` once that is
 * whole. Users of an entry share its lock; building and pruning take it for themselves. */
#include "builds/build_cache.h"

#include "base/digest.h"
#include "base/path.h"
#include "builds/git.h"
#include "os/files.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define BUILT "built"
#define UNUSED_SECONDS (30L * 24 * 3600)

static char *cache_folder(errmsg *error) {
    const char *cache = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    if (cache && *cache == '/') {
        return mem_format("%s/sbench/builds", cache);
    }
    if (home && *home == '/') {
        return mem_format("%s/.cache/sbench/builds", home);
    }
    error_set(error, "there is no place for builds: set XDG_CACHE_HOME or HOME");
    return NULL;
}

static void prune(const char *cache) {
    AUTO_FREE char *pattern = mem_format("%s/*-*", cache);
    glob_t found = {0};
    glob(pattern, GLOB_ONLYDIR, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        int fd = open(found.gl_pathv[i], O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
        struct stat status;
        if (fd >= 0 && fstat(fd, &status) == 0 && status.st_mtime < time(NULL) - UNUSED_SECONDS &&
            flock(fd, LOCK_EX | LOCK_NB) == 0) {
            unlinkat(fd, BUILT, 0);
            files_remove_tree(found.gl_pathv[i]);
        }
        files_close(&fd);
    }
    globfree(&found);
}

static bool build(const cached_build *self, const char *top, const char *commit,
                  const char *command, errmsg *error) {
    files_remove_tree(self->checkout); /* what an interrupted build left */
    if (!git_check_out(top, commit, self->checkout, error)) {
        return false;
    }
    return git_run_in(self->checkout, command, error) ||
           FAIL_WITHIN(error, "commit %.12s does not build in %s: the [build] command", commit,
                       self->checkout);
}

bool build_cache_open(cached_build *self, const char *top, const char *commit, const char *command,
                      progress *watcher, errmsg *error) {
    *self = (cached_build){.lock = -1};
    AUTO_FREE char *cache = cache_folder(error);
    if (!cache) {
        return false;
    }
    AUTO_FREE char *entry =
        mem_format("%s/%s-%.12s", cache, commit, digest_of(command, strlen(command)).hex);
    AUTO_FREE char *mark = path_join(entry, BUILT);
    self->checkout = path_join(entry, "tree");
    bool ok = files_make_folder(entry, error);
    self->lock = open(entry, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    futimens(self->lock, NULL);
    /* It looks again after each try, since another gate may finish the build and keep a shared
     * lock. */
    while (ok && !path_exists(mark)) {
        watcher->strategy = "building the baseline";
        progress_show(watcher, 0);
        if (flock(self->lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
            nanosleep(&(struct timespec){.tv_nsec = 100000000}, NULL);
        } else if (!path_exists(mark)) {
            prune(cache);
            ok = build(self, top, commit, command, error) &&
                 files_replace(mark, command, strlen(command), error);
        }
    }
    watcher->strategy = NULL;
    flock(self->lock, LOCK_SH);
    return ok;
}

void build_cache_close(cached_build *self) {
    if (self->checkout) {
        files_close(&self->lock);
        mem_replace(&self->checkout, NULL);
    }
}
