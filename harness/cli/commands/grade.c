#include "base/parse.h"
#include "base/path.h"
#include "base/shell_words.h"
#include "base/text.h"
#include "cli/choices.h"
#include "cli/commands/commands.h"
#include "cli/console.h"
#include "cli/out_folder.h"
#include "cli/resume.h"
#include "config/keys.h"
#include "exec/exercise/submission.h"
#include "grade/checks.h"
#include "grade/marks.h"
#include "grade/puzzles.h"
#include "grade/students.h"
#include "measure/experiment.h"
#include "os/clock.h"
#include "os/interrupt.h"
#include "os/locate.h"

#define USUAL_TIMEOUT_NS (60 * SECOND)

/* Each student at work takes some 300 MB of memory and temporary files. */
enum { MOST_USUAL_THREADS = 8 };

/* An experiment without jobs, for the description of the host and the settings. */
static void begin_result(const arguments *args, plan *chosen, grading *class) {
    experiment described = {.plan = chosen};
    experiment_begin(&described, args->command->name);
    class->result = described.result;
    class->result.arguments = args_words(args, ~DELIVERY_OPTIONS);
    strings_add(&class->result.arguments, "--");
    strings_add(&class->result.arguments, args->operands.items[0]);
}

static bool read_options_of(const arguments *args, grading *class, errmsg *error) {
    AUTO(plan) chosen = {0};
    const char *newline = args_value(args, OPTION_FINAL_NEWLINE);
    if (!choices_plan(args, NULL, &chosen, error) || !choices_threads(args, &class->cores, error)) {
        return false;
    }
    if (!keys_given(&chosen.run, "timeout")) {
        chosen.run.settings.timeout_ns = USUAL_TIMEOUT_NS;
    }
    if (!args_value(args, OPTION_THREADS)) {
        class->cores = LESSER(class->cores, MOST_USUAL_THREADS);
    }
    class->settings = chosen.run.settings;
    begin_result(args, &chosen, class);
    if (class->only.count) {
        result_warn(&class->result, "These marks cover only the checks that --only selects.");
    }
    return parse_bool(newline ? newline : "yes", &class->final_newline, error) ||
           FAIL_WITHIN(error, "--final-newline");
}

static bool prepare(const arguments *args, grading *class, errmsg *error) {
    const char *roster = args_value(args, OPTION_ROSTER);
    const char *sizes = args_value(args, OPTION_SIZES);
    const char *puzzles = args_value(args, OPTION_PUZZLES);
    AUTO_FREE char *bundled = locate_data("datasets/easy.txt");
    uint64_t first = 0;
    if (roster && args_value(args, OPTION_FIRST)) {
        return FAIL(error, "--first is for grading without a roster");
    }
    return read_options_of(args, class, error) &&
           args_number(args, OPTION_FIRST, 1, 9, &first, error) &&
           checks_list(class, sizes ? sizes : CHECKS_USUAL_SIZES, error) &&
           students_find(class, args->operands.items[0], roster, (unsigned)first, error) &&
           puzzles_load(class, puzzles ? puzzles : bundled, error);
}

static int grade_and_deliver(const arguments *args, grading *class) {
    errmsg error;
    progress_line line = {0};
    const bool quiet = args_value(args, OPTION_QUIET);
    class->watcher = quiet ? (progress){0} : console_progress(&line);
    interrupt_catch();
    const bool whole = grading_run(class, &error);
    console_clear_progress(&line);
    class->watcher = (progress){0};
    if (!class->result.wall_ns) { /* It did not get as far as the first student. */
        return console_fail(&error);
    }
    buffer text = {0};
    marks_write_text(class, &(terminal){&text, console_has_colour()});
    int code = marks_count(class, MARK_FAILED) ? EXIT_WRONG : EXIT_FINE;
    const bool saved = grading_save_result(class, whole ? &error : IGNORE_ERROR);
    code = exit_worse(code, console_print(&text));
    if (!whole || !saved) {
        console_fail(&error);
        AUTO(buffer) again = {0};
        buffer_text(&again, "sbench grade --resume");
        text_add_word(&again, class->out);
        console_note("to finish: %s", again.data);
        return EXIT_ERROR;
    }
    if (!quiet) {
        console_note("saved " SUBMISSION_MARKS ", " GRADING_PAGE " and " GRADING_FEEDBACK "/ in %s",
                     class->out);
    }
    return code;
}

static int run(const arguments *args) {
    errmsg error;
    const char *resumed = args_value(args, OPTION_RESUME);
    const char *out = args_value(args, OPTION_OUT);
    if (resumed && out && !path_same(out, resumed)) {
        error_set(&error,
                  "--resume saves in the folder that it names, so --out cannot name another");
        return console_fail(&error);
    }
    AUTO(strings) words = args_words(args, TAKES(TIMEOUT) | TAKES(FINAL_NEWLINE) | TAKES(SET));
    AUTO(buffer) options = {0};
    shell_words_add(&options, &words);
    AUTO(grading)
    class = {
        .resumes = resumed, .only = args->values[OPTION_ONLY], .options = buffer_string(&options)};
    out_folder folder = {0};
    const bool ready =
        prepare(args, &class, &error) && out_folder_open(&folder, resumed ? resumed : out, &error);
    class.out = folder.path;
    const int code = ready ? grade_and_deliver(args, &class) : console_fail(&error);
    out_folder_close(&folder);
    return code;
}

const command grade_command = {
    .name = "grade",
    .usage = "FOLDER",
    .summary = "Check and time the sudoku programs of a class",
    .details = "FOLDER has NAME/sudoku for each student. A student grades their own program with "
               "sbench grade ./sudoku --first D. It exits with 1 if anyone fails.",
    .least_operands = 1,
    .most_operands = 1,
    .options = TAKES(ROSTER) | TAKES(FIRST) | TAKES(PUZZLES) | TAKES(SIZES) | TAKES(FINAL_NEWLINE) |
               TAKES(TIMEOUT) | TAKES(THREADS) | TAKES(OUT) | TAKES(ONLY) | TAKES(RESUME) |
               TAKES(SET) | TAKES(QUIET),
    .meanings = {[OPTION_TIMEOUT] = "the processor time that one run may take; 60s by default",
                 [OPTION_THREADS] = "students to grade at once; by default one a core, up to 8",
                 [OPTION_ONLY] = "only this student, check or student/check",
                 [OPTION_RESUME] = "finish the grading in DIR, and grade changed programs again",
                 [OPTION_SET] = "a limit of each run, such as run.memory=4G or run.max_output=1G"},
    .run = run,
};
