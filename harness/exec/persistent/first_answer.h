/* A persistent program's first puzzle is a trivial one. Its answer shows that the program has
 * started, and that it answers without waiting for the end of its input. */
#pragma once

#include "exec/persistent/coprocess.h"

typedef struct first_answer {
    uint32_t flaw_line; /* 0 if it was right */
    bool is_garbled;    /* later answers could not be told apart */
    flaw found;
} first_answer;

/* Asks a process that has just been started. Unless `result` is done, that has been stopped. */
first_answer first_answer_ask(coprocess *process, geometry shape, const settings *run,
                              outcome *result);
