/* Grading a class. Each student is an experiment with a job for each check, which runs in a process
 * of its own and saves its own result. The marks and the pages are made from those results.
 *
 *     marks.csv, report.html, result.json    of the class
 *     feedback/NAME/                         what a student gets
 *     results/NAME.json, results/puzzles.txt what --resume goes on from */
#pragma once

#include "base/progress.h"
#include "config/plan.h"
#include "result/result.h"

#define GRADING_PAGE "report.html"
#define GRADING_FEEDBACK "feedback"
#define GRADING_RESULTS "results"

typedef enum check_kind { CHECK_CREATE, CHECK_SOLVE, CHECK_BAD_ARGUMENTS } check_kind;

typedef struct grade_check {
    char *name; /* of its column, its folder and its job */
    check_kind kind;
    char *arguments; /* as a student would type them */
    uint32_t grids;  /* that -c asks for */
} grade_check;

typedef struct student {
    char *name;
    char *folder;    /* NULL if they handed nothing in */
    char *file_name; /* their name, as it can stand in a path */
    unsigned first;  /* the top-left digit, or 0 for any */
    bool not_on_roster;
    result_set result; /* its format is 0 until it is loaded */
} student;

typedef struct grading {
    /* Set by the caller. */
    settings settings;
    bool final_newline;
    bool resumes;
    unsigned cores;
    strings only;        /* globs of students, checks or STUDENT/CHECK; not owned */
    const char *options; /* those that a student must give to repeat a check, as shell words */
    const char *out;     /* the folder of the results */
    progress watcher;
    result_set result; /* of the class; it gets the students' entries at the end */

    grade_check *checks; /* sizes in rising order, then -s, then bad arguments */
    size_t check_count;
    student *students;
    size_t student_count;
    buffer input; /* the file that -s gets, until it is saved */
    uint64_t puzzle_count;
} grading;

/* Grades the students, and saves the marks and pages as it goes. False, with the first cause, if a
 * student is left ungraded or a file could not be saved. */
bool grading_run(grading *self, errmsg *error);

/* Saves result.json. Once a grading has run, that takes the students' entries from them. */
bool grading_save_result(grading *self, errmsg *error);
void grading_free(grading *self);

/* Paths in the folder of the results. */
NEVER_NULL char *grading_input_path(const grading *self);
NEVER_NULL char *grading_result_path(const grading *self, const student *who);
NEVER_NULL char *grading_feedback_path(const grading *self, const student *who);
