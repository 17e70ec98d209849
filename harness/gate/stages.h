/* The stages that every experiment goes through once its strategies are entered, whether it is a
 * whole command or one comparison of a bisection. */
#pragma once

#include "gate/used_files.h"

/* Starts zeroed but for the first four members. */
typedef struct stages {
    void *context;

    /* Examines the strategies once their files are known. `blindness` says why those may be
     * incomplete, or is NULL. If this fails, nothing is measured. May be NULL. */
    bool (*examine)(experiment *work, const char *blindness, void *context, errmsg *error);

    /* Adds to the result after the jobs, even if they were cut short. May be NULL. */
    void (*conclude)(experiment *work, const char *blindness, void *context);

    bool expects_same_bytes; /* so that there is no warning of two equal sides */
    used_files used;
} stages;

/* Lists the jobs, finds the files that the strategies use, and gives them code layouts. */
bool stages_prepare(stages *self, experiment *work, bool resumed, errmsg *error);

/* Runs the jobs, and adds the warnings. If the result stays interrupted, `error` says why. */
void stages_measure(stages *self, experiment *work, bool resumed, errmsg *error);

void stages_free(stages *self);
