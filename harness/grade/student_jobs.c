#include "grade/student_jobs.h"

#include "base/path.h"
#include "base/text.h"
#include "config/keys.h"
#include "exec/exercise/exercise.h"
#include "exec/exercise/submission.h"
#include "grade/checks.h"
#include "grade/feedback.h"
#include "measure/jobs.h"
#include "os/files.h"
#include "result/combine.h"
#include "result/json.h"
#include "result/load.h"

#include <string.h>

/* Processor time for ending with a message, unless the timeout is shorter. */
#define BAD_ARGUMENTS_NS (2 * SECOND)

typedef struct student_work {
    const grading *class;
    const student *who;
    uint64_t saved_at;
} student_work;

static bool save(experiment *work, errmsg *error) {
    student_work *self = work->context;
    AUTO_FREE char *path = grading_result_path(self->class, self->who);
    AUTO(buffer) text = {0};
    result_to_json(&work->result, &text);
    self->saved_at = clock_now();
    return files_replace(path, text.data, text.length, error);
}

/* Most checks take less time than waiting for the disk would. */
static void checkpoint(experiment *work) {
    if (clock_now() - ((student_work *)work->context)->saved_at > SECOND) {
        save(work, IGNORE_ERROR);
    }
}

static bool smaller_size_failed(const experiment *work, const grade_check *check) {
    const student_work *self = work->context;
    for (const grade_check *smaller = self->class->checks; smaller->grids < check->grids;
         smaller++) {
        const result_entry *entry = checks_entry(self->who, &work->result, smaller);
        if (entry && entry->status != STATUS_OK) {
            return true;
        }
    }
    return false;
}

static void call_once(checker *subject, const job *task, uint32_t count) {
    subject->untraced = true;
    const call_request call = {.count = count, .step = count, .limit = task->puzzles ? 1 : 0};
    if (task->puzzles) { /* The workload's own order is shuffled, and this is the file's. */
        memcpy(subject->memory->puzzles, task->puzzles->data.cells,
               (size_t)count * subject->memory->puzzle_size);
    }
    AUTO_FREE known_count *known = task->puzzles ? mem_alloc(count, sizeof *known) : NULL;
    checker_call(subject, call, &(answer_key){.known = known, .count = count});
}

static void describe_run(checker *subject, result_entry *entry) {
    const call_report *report = &subject->report;
    entry->covered = report->answered;
    entry->checked = report->verified + entry->wrong;
    entry->peak_memory = checker_peak_memory(subject);
    if (entry->status == STATUS_OK) {
        entry->measured_ns = report->usage.cpu_ns;
    }
    /* A lost run or a flaw in the layout is no fault of one puzzle or grid. */
    for (EACH(failure, entry->failures, entry->failure_count)) {
        if (outcome_is_lost(&subject->last) ||
            !strcmp(failure->reason, subject->last.reason.text)) {
            mem_replace(&failure->reason, subject->last.reason.text);
            mem_replace(&failure->puzzle, NULL);
            mem_replace(&failure->answer, NULL);
            failure->cell_count = 0;
        }
    }
}

static bool check_once(experiment *work, job *task, errmsg *error) {
    const student_work *self = work->context;
    trial_setup setup = job_trial(work, task, NEW);
    result_entry *entry = setup.entry;
    const grade_check *check = FIND(one, self->class->checks, self->class->check_count,
                                    strcmp(one->name, path_name(entry->strategy)) == 0);
    entry->items = setup.items;
    if (smaller_size_failed(work, check)) {
        entry->status = STATUS_UNSUPPORTED;
        entry->note = mem_text("skipped, since a smaller size failed");
        return true;
    }
    if (check->kind == CHECK_BAD_ARGUMENTS) {
        setup.settings.timeout_ns = LESSER(setup.settings.timeout_ns, BAD_ARGUMENTS_NS);
    }
    checker *subject = checker_new(&(checker_setup){.strategy = setup.strategy,
                                                    .shape = setup.shape,
                                                    .settings = setup.settings,
                                                    .capacity = setup.items,
                                                    .purpose = CHECK_TO_TEST,
                                                    .entry = entry});
    call_once(subject, task, setup.items);
    describe_run(subject, entry);
    bool ok = !checker_aborted(subject) || FAIL(error, "%s", subject->end.reason.text);
    checker_free(subject);
    AUTO(exercise_files) files = exercise_take_files(setup.strategy);
    for (EACH(failure, entry->failures, entry->failure_count)) {
        free(failure->replay);
        failure->replay = checks_command(self->class, self->who, check);
    }
    if (entry->failure_count) {
        ok &= feedback_keep(self->class, self->who, check, &files, entry->failures->output_line,
                            error);
    }
    return ok;
}

static bool add_puzzles(const grading *self, plan *to, errmsg *error) {
    AUTO_FREE char *input = grading_input_path(self);
    AUTO_FREE char *folder = path_folder(input);
    section *part = plan_add(to, SECTION_DATASET, "puzzles", folder);
    return keys_set(part, "file", path_name(input), NULL, error) &&
           keys_set(part, "layout", "course", NULL, error);
}

static bool enter_checks(experiment *work, digest submission, errmsg *error) {
    const student_work *self = work->context;
    bool ok = add_puzzles(self->class, work->plan, error);
    for (EACH(check, self->class->checks, self->class->check_count)) {
        if (ok && checks_select(self->class, self->who, check)) {
            const section *part = checks_add_section(self->class, self->who, check, work->plan);
            ok = experiment_enter(work, NULL, part, false, error);
        }
    }
    for (EACH(described, work->result.strategies, work->result.strategy_count)) {
        mem_replace(&described->sha256, submission.hex);
    }
    experiment_seal(work);
    return ok && jobs_expand(work, error);
}

/* It fails, among other things, if the student's files have changed since. */
static bool resume(experiment *work) {
    const student_work *self = work->context;
    AUTO_FREE char *path = grading_result_path(self->class, self->who);
    result_set earlier = {0};
    const bool ok = self->class->resumes && result_load(&earlier, path, IGNORE_ERROR) &&
                    combine_resume(&work->result, &earlier, IGNORE_ERROR);
    result_free(&earlier);
    return ok;
}

static void record_problem(experiment *work, const char *problem) {
    const student_work *self = work->context;
    AUTO_FREE char *label = mem_format("%s" STUDENT_PROGRAM_LABEL, self->who->file_name);
    result_entry *entry = APPEND(work->result.entries, work->result.entry_count);
    *entry = result_entry_new(label, NULL);
    fault_record(entry, (result_failure){.kind = STATUS_CRASHED,
                                         .reason = mem_text(problem),
                                         .replay = checks_command(self->class, self->who, NULL)});
}

static bool carry_out(experiment *work, errmsg *error) {
    const student_work *self = work->context;
    errmsg problem = {"nothing was handed in: there is no folder of this name"};
    digest submission;
    const bool can_start =
        self->who->folder && submission_inspect(self->who->folder, &submission, &problem);
    if (can_start && !enter_checks(work, submission, error)) {
        return false;
    }
    if (!(can_start && resume(work)) && !feedback_clear(self->class, self->who, error)) {
        return false;
    }
    if (!can_start) {
        record_problem(work, problem.text);
    }
    const bool whole = jobs_run(work, error);
    work->result.interrupted = !whole;
    return save(work, whole ? error : IGNORE_ERROR) && whole &&
           feedback_finish(self->class, self->who, &work->result, error);
}

bool student_jobs_run(const grading *self, const student *who, errmsg *error) {
    AUTO(plan) checks = {0};
    plan_init(&checks);
    checks.run.settings = self->settings;
    student_work state = {self, who, clock_now()};
    experiment work = {.plan = &checks,
                       .context = &state,
                       .checkpoint = checkpoint,
                       .check_once = check_once,
                       .backend = &exercise_backend};
    experiment_begin(&work, self->result.command);
    const bool ok = carry_out(&work, error);
    experiment_free(&work);
    return ok;
}
