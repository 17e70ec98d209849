/* One run of a student's program: its folder, its limits, and what it wrote. */
#pragma once

#include "exec/backend/supervisor.h"
#include "exec/exercise/exercise.h"
#include "exec/program/program_output.h"

typedef struct attempt {
    const section *section;
    const settings *settings; /* the timeout is in processor time */
    const uint8_t *puzzles;   /* output->wanted of them, or NULL */
    bool old_output;          /* these three are the options of exercise.h */
    bool final_newline;
    bool bad_arguments;

    supervisor *supervisor; /* has the times afterwards */
    program_output *output; /* the reason of its flaw names the file and the line */
    exercise_files *files;
} attempt;

/* Sets only the kind and reason of `result`. If that is done, the output has been read. */
void attempt_run(const attempt *self, outcome *result);
