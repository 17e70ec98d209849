#include "os/process/usage_limits.h"

#include "base/path.h"
#include "base/text.h"
#include "os/files.h"

#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    FILLED_PER_MS = 8 << 20, /* about as fast as a process can get fresh pages */
    SHORTEST_PAUSE_MS = 10,
    OUTPUT_PAUSE_MS = 100,
    LONGEST_PAUSE_MS = 500,
    MOST_PROCESSES = 4096,
    MOST_DEPTH = 32,
};

static strings list_of(const char *pid, const char *name) {
    AUTO_FREE char *folder = mem_format("/proc/%s/%s", pid, name);
    return files_list(folder);
}

static buffer read_of(const char *pid, const char *name) {
    AUTO_FREE char *path = mem_format("/proc/%s/%s", pid, name);
    buffer text = {0};
    path_read(path, 1 << 20, &text, IGNORE_ERROR);
    return text;
}

static uint64_t number_after(const buffer *text, const char *key) {
    const char *found = strstr(buffer_string(text), key);
    return found ? strtoumax(found + strlen(key), NULL, 10) : 0;
}

static void add_children(strings *all, const char *pid) {
    AUTO(strings) threads = list_of(pid, "task");
    for (EACH(thread, threads.items, threads.count)) {
        AUTO_FREE char *name = mem_format("task/%s/children", *thread);
        AUTO(buffer) line = read_of(pid, name);
        AUTO(strings) children = text_split(line.data, " \n");
        strings_add_all(all, &children);
    }
}

/* The keeper is a subreaper, so no process can leave this tree. */
static strings descendants(void) {
    strings all = {0};
    add_children(&all, "self");
    for (size_t i = 0; i < all.count && all.count < MOST_PROCESSES; i++) {
        add_children(&all, all.items[i]);
    }
    return all;
}

static uint64_t sum_of_kilobytes(const strings *pids, const char *name, const char *key,
                                 const char *other_key) {
    uint64_t sum = 0;
    for (EACH(pid, pids->items, pids->count)) {
        AUTO(buffer) text = read_of(*pid, name);
        sum += number_after(&text, key) + number_after(&text, other_key);
    }
    return sum << 10;
}

/* Forked processes share pages. Counting those only once is slow, so it waits until it matters. */
static uint64_t resident_bytes(const strings *pids, uint64_t limit) {
    const uint64_t each_in_full = sum_of_kilobytes(pids, "status", "\nVmRSS:", "\nVmSwap:");
    const uint64_t shared_out = each_in_full > limit && pids->count > 1
                                    ? sum_of_kilobytes(pids, "smaps_rollup", "\nPss:", "\nSwapPss:")
                                    : 0;
    return shared_out ? shared_out : each_in_full;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static uint64_t bytes_below(const char *path, int depth) {
    struct stat status;
    if (lstat(path, &status) != 0 || !S_ISDIR(status.st_mode)) {
        return lstat(path, &status) == 0 ? (uint64_t)status.st_size : 0;
    }
    uint64_t bytes = 0;
    AUTO(strings) names = depth < MOST_DEPTH ? files_list(path) : (strings){0};
    for (EACH(name, names.items, names.count)) {
        AUTO_FREE char *inside = path_join(path, *name);
        bytes += bytes_below(inside, depth + 1);
    }
    return bytes;
}

/* sbench will read these files, so their length counts even where they are sparse. */
static uint64_t bytes_for_sbench(const usage_limits *self) {
    uint64_t longest = 0;
    for (EACH(fd, self->output_files, COUNT_OF(self->output_files))) {
        struct stat status;
        if (*fd >= 0 && fstat(*fd, &status) == 0) {
            longest = GREATER(longest, (uint64_t)status.st_size);
        }
    }
    const uint64_t in_folder = self->folder ? bytes_below(self->folder, 0) : 0;
    return longest + in_folder - LESSER(self->input, in_folder);
}

static uint64_t bytes_in_files_being_written(const strings *pids) {
    AUTO(strings) seen = {0};
    uint64_t bytes = 0;
    for (EACH(pid, pids->items, pids->count)) {
        AUTO(strings) fds = list_of(*pid, "fd");
        for (EACH(fd, fds.items, fds.count)) {
            AUTO_FREE char *path = mem_format("/proc/%s/fd/%s", *pid, *fd);
            struct stat link;
            struct stat file;
            if (lstat(path, &link) != 0 || !(link.st_mode & S_IWUSR) || stat(path, &file) != 0 ||
                !S_ISREG(file.st_mode)) {
                continue;
            }
            AUTO_FREE char *id =
                mem_format("%ju %ju", (uintmax_t)file.st_dev, (uintmax_t)file.st_ino);
            bytes += strings_contain(&seen, id) ? 0 : (uint64_t)file.st_blocks * 512;
            strings_add_once(&seen, id);
        }
    }
    return bytes;
}

/* The kernel's count of written bytes includes those for pipes and /dev/null, and the size of a
 * file includes what it held before. Only both together show that files have grown. Its count for
 * disks adds the files that are closed again. */
static bool writes_too_much(const strings *pids, uint64_t limit) {
    uint64_t anywhere = 0;
    uint64_t to_disks = 0;
    uint64_t withdrawn = 0;
    for (EACH(pid, pids->items, pids->count)) {
        AUTO(buffer) counts = read_of(*pid, "io");
        anywhere += number_after(&counts, "\nwchar:");
        to_disks += number_after(&counts, "\nwrite_bytes:");
        withdrawn += number_after(&counts, "\ncancelled_write_bytes:");
    }
    return anywhere > limit &&
           (to_disks > limit + withdrawn || bytes_in_files_being_written(pids) > limit);
}

usage_limits usage_limits_new(uint64_t memory, uint64_t output, const char *folder, int least_fd) {
    usage_limits self = {memory, output, {-1, -1}, folder, 0, 0};
    for (int i = 0; output && i < (int)COUNT_OF(self.output_files); i++) {
        struct stat status;
        if (fstat(STDOUT_FILENO + i, &status) == 0 && S_ISREG(status.st_mode)) {
            self.output_files[i] = fcntl(STDOUT_FILENO + i, F_DUPFD_CLOEXEC, least_fd);
        }
    }
    self.input = output && folder ? bytes_below(folder, 0) : 0;
    return self;
}

int usage_limits_pause(const usage_limits *self) {
    const uint64_t longest = self->output ? OUTPUT_PAUSE_MS : LONGEST_PAUSE_MS;
    if (!self->memory) {
        return self->output ? (int)longest : -1;
    }
    const uint64_t until_full =
        (self->memory - LESSER(self->resident, self->memory)) / FILLED_PER_MS;
    return (int)LESSER(GREATER(until_full, SHORTEST_PAUSE_MS), longest);
}

usage_limit usage_limits_check(usage_limits *self) {
    AUTO(strings) pids = descendants();
    self->resident = self->memory ? resident_bytes(&pids, self->memory) : 0;
    const usage_limit exceeded = usage_limits_check_end(self, self->resident);
    return !exceeded && self->output && writes_too_much(&pids, self->output) ? LIMIT_OUTPUT
                                                                             : exceeded;
}

usage_limit usage_limits_check_end(const usage_limits *self, uint64_t peak_bytes) {
    if (self->memory && peak_bytes > self->memory) {
        return LIMIT_MEMORY;
    }
    return self->output && bytes_for_sbench(self) > self->output ? LIMIT_OUTPUT : LIMIT_NONE;
}
