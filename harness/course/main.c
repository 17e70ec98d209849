/* The sudoku program: the console program of the classic exercise, on the plugins of sbench. */
#include "base/parse.h"
#include "cli/console.h"
#include "course/course.h"
#include "os/process/child.h"
#include "worker/worker.h"

#include <string.h>

#define USAGE "usage: sudoku -c N | -s FILE | -g N [FILE]"

static const char help[] = USAGE
    "\n\n"
    "  -c N         write N distinct grids to " COURSE_GRIDS_FILE "; N is 1 to 1000000\n"
    "  -s FILE      write a solution for each puzzle of FILE to " COURSE_GRIDS_FILE "\n"
    "  -g N [FILE]  dig N puzzles into " COURSE_PUZZLES_FILE ", from FILE's grids or fresh ones\n\n"
    "  --first D    the top-left digit of new grids; 1 by default\n"
    "  --seed S     another seed gives other grids and puzzles; 1 by default\n"
    "  --unique     with -g: only puzzles with one solution\n\n"
    "On any failure, the old output file stays as it was.\n";

typedef struct command_line {
    char job; /* 'c', 's' or 'g'; 0 until one is seen */
    course_request asked;
} command_line;

static bool check_number(const char *flag, const char *text, uint64_t min, uint64_t max,
                         uint64_t *value, errmsg *error) {
    return parse_unsigned(text, min, max, value, error) || FAIL_WITHIN(error, "%s", flag);
}

static bool take_value(command_line *self, const char *flag, const char *value, errmsg *error) {
    uint64_t unused = 0;
    if (strcmp(flag, "--first") == 0) {
        self->asked.first = value;
        return check_number(flag, value, 1, 9, &unused, error);
    }
    if (strcmp(flag, "--seed") == 0) {
        self->asked.seed = value;
        return check_number(flag, value, 0, UINT64_MAX, &unused, error);
    }
    if (self->job) {
        return FAIL(error, "give just one of -c, -s and -g; " USAGE);
    }
    self->job = flag[1];
    if (self->job == 's') {
        self->asked.file = value;
        return true;
    }
    return check_number(flag, value, 1, COURSE_MAX_COUNT, &self->asked.count, error);
}

static bool takes_value(const char *word) {
    static const char *const flags[] = {"-c", "-s", "-g", "--first", "--seed"};
    return FIND(flag, flags, COUNT_OF(flags), strcmp(*flag, word) == 0);
}

static bool read_words(command_line *self, char *const *word, errmsg *error) {
    for (; *word; word++) {
        if (takes_value(*word)) {
            if (!word[1]) {
                return FAIL(error, "%s needs an argument; " USAGE, *word);
            }
            if (!take_value(self, word[0], word[1], error)) {
                return false;
            }
            word++;
        } else if (strcmp(*word, "--unique") == 0) {
            self->asked.unique = true;
        } else if ((*word)[0] == '-' && (*word)[1]) {
            return FAIL(error, "unknown flag %s; " USAGE, *word);
        } else if (self->job == 'g' && !self->asked.file) {
            self->asked.file = *word;
        } else {
            return FAIL(error, "unexpected argument \"%s\"; " USAGE, *word);
        }
    }
    return true;
}

static bool check_combination(const command_line *self, errmsg *error) {
    if (!self->job) {
        return FAIL(error, "say what to do; " USAGE);
    }
    if (self->asked.first && self->asked.file) {
        return FAIL(error, "--first is for new grids, not for those of a file");
    }
    return !self->asked.unique || self->job == 'g' || FAIL(error, "--unique goes with -g");
}

int main(int argc, char **argv) {
    keeper_take_over(argc, argv, worker_main);
    console_open("sudoku");
    const char *first = argc > 1 ? argv[1] : "";
    const bool version = strcmp(first, "--version") == 0;
    if (version || strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0) {
        buffer text = {0};
        buffer_text(&text, version ? "sudoku (sbench) " SBENCH_VERSION "\n" : help);
        return console_print(&text);
    }
    errmsg error;
    command_line line = {0};
    if (!read_words(&line, argv + (argc > 0), &error) || !check_combination(&line, &error)) {
        return console_fail(&error);
    }
    return (line.job == 'c'   ? course_create
            : line.job == 's' ? course_solve
                              : course_dig)(&line.asked);
}
