#include "exec/program/launch.h"

#include "base/path.h"
#include "os/files.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* A program may write this much to a file, beyond eight bytes for each cell asked of it. */
#define SPARE_OUTPUT (UINT64_C(64) << 20)

/* Standard input and output are files in memory, not pipes: the other end of a pipe would have to
 * share the program's core while it is being timed. */
static int memory_file(const buffer *content, errmsg *error) {
    int fd = memfd_create("sbench", MFD_CLOEXEC);
    if (fd < 0) {
        error_set(error, "cannot create a file in memory: %s", strerror(errno));
    } else if (!files_write(fd, "a program's input", content->data, content->length, error)) {
        files_close(&fd);
    } else {
        lseek(fd, 0, SEEK_SET);
    }
    return fd;
}

static char *make_fresh_folder(errmsg *error) {
    const char *base = getenv("TMPDIR");
    char *pattern = path_join(base && *base == '/' ? base : "/tmp", "sbench-XXXXXX");
    if (!mkdtemp(pattern)) {
        error_set(error, "cannot create a folder like %s: %s", pattern, strerror(errno));
        mem_replace(&pattern, NULL);
    }
    return pattern;
}

static bool write_input(const char *folder, const buffer *text, errmsg *error) {
    AUTO_FREE char *path = path_join(folder, INVOCATION_INPUT);
    int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0644);
    const bool ok = (fd >= 0 || FAIL(error, "cannot write %s: %s", path, strerror(errno))) &&
                    files_write(fd, path, text->data, text->length, error);
    files_close(&fd);
    return ok;
}

/* `fresh` is set if the program works through files. Its keeper then removes that folder. */
static bool start(const launch *self, char **fresh, int *output, errmsg *error) {
    const invocation *how = self->invocation;
    const program_output *asked = self->output;
    writer input = {.layout = how->layout, .shape = asked->shape};
    writer_boards(&input, self->puzzles, asked->limit ? asked->wanted : 0);
    child_spec spec = {
        .environment = how->environment,
        .memory = self->settings->memory,
        .file_size = SPARE_OUTPUT + UINT64_C(8) * asked->wanted * asked->shape.cells,
        .streams = {memory_file(how->reads_file ? &(buffer){0} : &input.text, error), -1, -1},
        .removes_folder = invocation_uses_files(how),
    };
    bool ok = spec.streams[STDIN_FILENO] >= 0;
    if (ok && !how->output) {
        *output = spec.streams[STDOUT_FILENO] = memory_file(&(buffer){0}, error);
        ok = *output >= 0;
    }
    if (ok && spec.removes_folder) {
        *fresh = make_fresh_folder(error);
        ok = *fresh && (!how->reads_file || write_input(*fresh, &input.text, error));
    }
    spec.folder = *fresh ? *fresh : how->folder;
    const uint64_t seed = self->settings->seed;
    AUTO(strings) words = invocation_fill(how, spec.folder, asked->wanted, asked->limit, seed);
    spec.argv = words.items;
    ok = ok && supervisor_start(self->supervisor, spec, error);
    if (!ok && *fresh) {
        files_remove_tree(*fresh);
    }
    files_close(&spec.streams[STDIN_FILENO]);
    buffer_free(&input.text);
    return ok;
}

static void read_output(const launch *self, int fd) {
    struct stat status;
    if (fd < 0 || fstat(fd, &status) != 0 || !S_ISREG(status.st_mode)) {
        flaw_set(&self->output->found,
                 "the program did not write this file in the folder that it ran in");
        self->output->flaw_line = 1;
        return;
    }
    const size_t size = (size_t)status.st_size;
    void *text = size ? mmap(NULL, size, PROT_READ, MAP_PRIVATE, fd, 0) : MAP_FAILED;
    program_output_read(self->output, text, text == MAP_FAILED ? 0 : size);
    if (text != MAP_FAILED) {
        munmap(text, size);
    }
}

void launch_run(const launch *self, outcome *result) {
    AUTO_FREE char *fresh = NULL;
    int output = -1;
    result->kind = OUTCOME_ABORTED;
    if (start(self, &fresh, &output, &result->reason)) {
        const wait_result waited =
            supervisor_wait(self->supervisor, -1, (deadline){.allowed_ns = self->deadline_ns});
        if (fresh && self->invocation->output) {
            AUTO_FREE char *path = path_join(fresh, self->invocation->output);
            output = open(path, O_RDONLY | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC);
        }
        supervisor_stop(self->supervisor, 0);
        if (waited == WAIT_ENDED && !self->supervisor->end.status &&
            !self->supervisor->end.start_error) {
            result->kind = OUTCOME_DONE;
            read_output(self, output);
        } else {
            supervisor_fail(self->supervisor, waited, result);
        }
    }
    files_close(&output);
}
