#include "os/process/activity.h"

#include "base/path.h"
#include "os/clock.h"
#include "os/files.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

typedef struct process {
    pid_t pid;
    pid_t parent;
    char state;
    uint64_t own_ticks;
    uint64_t reaped_ticks; /* of the children that it has waited for */
} process;

/* proc(5) numbers the fields of a stat file. The second is a name, which may hold anything. */
static bool read_stat(const char *folder, const char *id, process *found) {
    enum { PARENT = 4, USER_TIME = 14, REAPED_USER_TIME = 16, REAPED_SYSTEM_TIME };
    AUTO_FREE char *path = mem_format("%s/%s/stat", folder, id);
    AUTO(buffer) line = {0};
    if (!isdigit((unsigned char)*id) || !path_read(path, 1 << 20, &line, IGNORE_ERROR)) {
        return false;
    }
    char *at = strrchr(buffer_string(&line), ')');
    if (!at || strlen(at) < strlen(") R ")) {
        return false;
    }
    *found = (process){.pid = (pid_t)strtol(id, NULL, 10), .state = at[2]};
    at += strlen(") R");
    for (int field = PARENT; field <= REAPED_SYSTEM_TIME; field++) {
        const intmax_t value = strtoimax(at, &at, 10);
        found->parent = field == PARENT ? (pid_t)value : found->parent;
        if (field >= USER_TIME) {
            *(field < REAPED_USER_TIME ? &found->own_ticks : &found->reaped_ticks) +=
                (uint64_t)value;
        }
    }
    return true;
}

static bool has_working_thread(pid_t pid) {
    AUTO_FREE char *folder = mem_format("/proc/%d/task", pid);
    AUTO(strings) ids = files_list(folder);
    process thread;
    return FIND(id, ids.items, ids.count,
                read_stat(folder, *id, &thread) && (thread.state == 'R' || thread.state == 'D'));
}

/* A process leaves the list as it is counted, so even a list that changed as it was read ends. */
static void add_tree(process *all, size_t count, process *top, activity *sum) {
    const pid_t pid = top->pid;
    sum->cpu_ns += (top->own_ticks + top->reaped_ticks) * (SECOND / (uint64_t)sysconf(_SC_CLK_TCK));
    sum->working = sum->working || has_working_thread(pid);
    *top = (process){0};
    for (EACH(one, all, count)) {
        if (one->parent == pid) {
            add_tree(all, count, one, sum);
        }
    }
}

activity activity_of(pid_t root) {
    AUTO(strings) ids = files_list("/proc");
    AUTO_FREE process *all = mem_alloc(ids.count + 1, sizeof *all);
    size_t count = 0;
    for (EACH(id, ids.items, ids.count)) {
        count += read_stat("/proc", *id, &all[count]);
    }
    activity sum = {0};
    process *top = FIND(one, all, count, one->pid == root);
    if (top) {
        top->own_ticks = 0;
        add_tree(all, count, top, &sum);
    }
    return sum;
}
