#include "grade/grading.h"

#include "base/path.h"
#include "exec/exercise/exercise.h"
#include "exec/exercise/submission.h"
#include "grade/marks.h"
#include "grade/pages.h"
#include "grade/student_jobs.h"
#include "os/clock.h"
#include "os/files.h"
#include "os/interrupt.h"
#include "os/process/parallel.h"
#include "result/json.h"
#include "result/load.h"

#include <string.h>

/* Moves an element to the end of another array, and leaves an empty one behind. */
#define MOVE(from, items, count) (*APPEND(items, count) = (from), memset(&(from), 0, sizeof(from)))

typedef struct run_state {
    grading *class;
    errmsg *error;
    bool whole;
} run_state;

char *grading_input_path(const grading *self) {
    return mem_format("%s/" GRADING_RESULTS "/" EXERCISE_INPUT, self->out);
}

char *grading_result_path(const grading *self, const student *who) {
    return mem_format("%s/" GRADING_RESULTS "/%s.json", self->out, who->file_name);
}

char *grading_feedback_path(const grading *self, const student *who) {
    return mem_format("%s/" GRADING_FEEDBACK "/%s", self->out, who->file_name);
}

/* Old feedback is removed, and a folder of marks counts as no submission. */
static bool check_out_folder(const grading *self, errmsg *error) {
    AUTO_FREE char *out = path_absolute(self->out);
    AUTO_FREE char *feedback = path_join(out, GRADING_FEEDBACK);
    AUTO_FREE char *results = path_join(out, GRADING_RESULTS);
    for (EACH(who, self->students, self->student_count)) {
        AUTO_FREE char *folder = path_absolute(who->folder ? who->folder : "/");
        if (path_same(folder, out) || path_is_within(folder, feedback) ||
            path_is_within(folder, results)) {
            return FAIL(error, "saving in %s would write into the folder of %s; give another --out",
                        self->out, who->name);
        }
    }
    return true;
}

static bool save_marks(const grading *self, errmsg *error) {
    AUTO(buffer) marks = {0};
    AUTO(buffer) page = {0};
    marks_write_csv(self, &marks);
    pages_write_class(self, &page);
    AUTO_FREE char *marks_path = path_join(self->out, SUBMISSION_MARKS);
    AUTO_FREE char *page_path = path_join(self->out, GRADING_PAGE);
    const file_content files[] = {{marks_path, marks.data, marks.length},
                                  {page_path, page.data, page.length}};
    return files_replace_all(files, COUNT_OF(files), error);
}

static void take_entries(result_set *whole, result_set *part) {
    for (EACH(one, part->strategies, part->strategy_count)) {
        MOVE(*one, whole->strategies, whole->strategy_count);
    }
    for (EACH(one, part->entries, part->entry_count)) {
        MOVE(*one, whole->entries, whole->entry_count);
    }
    if (part->dataset_count && !whole->dataset_count) {
        MOVE(*part->datasets, whole->datasets, whole->dataset_count);
    }
}

bool grading_save_result(grading *self, errmsg *error) {
    for (EACH(who, self->students, self->student_count)) {
        take_entries(&self->result, &who->result);
    }
    AUTO_FREE char *path = path_join(self->out, RESULT_FILE);
    AUTO(buffer) text = {0};
    result_to_json(&self->result, &text);
    return files_replace(path, text.data, text.length, error);
}

/* Results of an earlier grading are removed, or an interrupted one would show them as its own. */
static bool prepare_folder(grading *self, errmsg *error) {
    AUTO_FREE char *input = grading_input_path(self);
    AUTO_FREE char *results = path_folder(input);
    AUTO(buffer) text = self->input;
    self->input = (buffer){0};
    if (!check_out_folder(self, error) || !files_make_folder(results, error)) {
        return false;
    }
    for (EACH(who, self->students, self->resumes ? 0 : self->student_count)) {
        AUTO_FREE char *path = grading_result_path(self, who);
        files_remove_tree(path);
    }
    return files_replace(input, text.data, text.length, error) &&
           grading_save_result(self, error) && save_marks(self, error);
}

static bool grade_one(void *context, size_t index, errmsg *error) {
    const grading *self = ((run_state *)context)->class;
    return student_jobs_run(self, &self->students[index], error);
}

static void take_result(void *context, size_t index, const errmsg *failure) {
    run_state *state = context;
    grading *self = state->class;
    student *who = &self->students[index];
    AUTO_FREE char *path = grading_result_path(self, who);
    errmsg cause;
    if (!failure && !result_load(&who->result, path, &cause)) {
        failure = &cause;
        who->result.interrupted = true;
    }
    if (failure && state->whole && !interrupt_pending()) {
        state->whole = FAIL(state->error, "%s: %s", who->name, failure->text);
    }
    progress_next(&self->watcher, who->name, NULL);
    save_marks(self, IGNORE_ERROR); /* A failure that lasts is reported at the end. */
}

bool grading_run(grading *self, errmsg *error) {
    const uint64_t start = clock_now();
    if (!prepare_folder(self, error)) {
        return false;
    }
    run_state state = {self, error, true};
    self->watcher.steps = self->student_count;
    self->watcher.strategy = "grading";
    progress_show(&self->watcher, 0);
    parallel_run(&(parallel){self->student_count, self->cores, &state, grade_one, take_result});
    self->result.wall_ns = clock_now() - start;
    self->result.interrupted = marks_count(self, MARK_UNGRADED) > 0;
    if (self->result.interrupted && state.whole) {
        state.whole = FAIL(error, "interrupted");
    }
    return save_marks(self, state.whole ? error : IGNORE_ERROR) && state.whole;
}

void grading_free(grading *self) {
    for (EACH(check, self->checks, self->check_count)) {
        free(check->name);
        free(check->arguments);
    }
    for (EACH(who, self->students, self->student_count)) {
        free(who->name);
        free(who->folder);
        free(who->file_name);
        result_free(&who->result);
    }
    free(self->checks);
    free(self->students);
    buffer_free(&self->input);
    result_free(&self->result);
}
