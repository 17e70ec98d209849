#include "exec/program/launch.h"

#include "exec/program/fresh_folder.h"
#include "os/files.h"

#include <unistd.h>

/* `fresh` is made if the program works through files. Its keeper then removes that folder.
 * Standard input and output are files in memory, not pipes: the other end of a pipe would have to
 * share the program's core while it is being timed. */
static bool start(const launch *self, fresh_folder *fresh, int *output, errmsg *error) {
    const invocation *how = self->invocation;
    const program_output *asked = self->output;
    writer input = {.layout = how->layout, .shape = asked->shape};
    writer_boards(&input, self->puzzles, asked->limit ? asked->wanted : 0);
    child_spec spec = {
        .environment = how->environment,
        .memory = self->settings->memory,
        .file_size = self->settings->max_output + UINT64_C(8) * asked->wanted * asked->shape.cells,
        .streams = {files_in_memory(how->reads_file ? &(buffer){0} : &input.text, error), -1, -1},
        .folder = how->folder,
        .wrap = self->settings->wrap,
    };
    bool ok = spec.streams[STDIN_FILENO] >= 0;
    if (ok && !how->output) {
        *output = spec.streams[STDOUT_FILENO] = files_in_memory(&(buffer){0}, error);
        ok = *output >= 0;
    }
    if (ok && invocation_uses_files(how)) {
        ok = fresh_folder_make(fresh, &spec, error) &&
             (!how->reads_file || fresh_folder_put(fresh, INVOCATION_INPUT, &input.text, error));
    }
    const char *folder = fresh->path ? fresh->path : how->folder;
    const uint64_t seed = self->settings->seed;
    AUTO(strings) words = invocation_fill(how, folder, asked->wanted, asked->limit, seed);
    spec.argv = words.items;
    ok = ok && supervisor_start(self->supervisor, spec, error);
    if (!ok && fresh->top) {
        files_remove_tree(fresh->top);
    }
    files_close(&spec.streams[STDIN_FILENO]);
    buffer_free(&input.text);
    return ok;
}

void launch_run(const launch *self, outcome *result) {
    AUTO(fresh_folder) fresh = {0};
    int output = -1;
    result->kind = OUTCOME_ABORTED;
    if (start(self, &fresh, &output, &result->reason)) {
        const wait_result waited =
            supervisor_wait(self->supervisor, -1, (deadline){.allowed_ns = self->deadline_ns});
        if (self->invocation->output) {
            output = fresh_folder_open(&fresh, self->invocation->output, &self->output->found);
            self->output->flaw_line = output < 0;
        }
        supervisor_stop(self->supervisor, 0);
        if (waited != WAIT_ENDED || self->supervisor->end.status ||
            self->supervisor->end.start_error) {
            supervisor_fail(self->supervisor, waited, result);
        } else {
            result->kind = OUTCOME_DONE;
            AUTO(mapped_file) text = files_map(output);
            if (output >= 0) {
                program_output_read(self->output, text.bytes, text.size);
            }
        }
    }
    files_close(&output);
}
