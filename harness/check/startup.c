/* Measuring how long a strategy takes to start, by calls with one trivial puzzle or board. */
#include "check/checker_parts.h"

#include "os/clock.h"

#include <string.h>

#define MOST_STARTUP_NS (2 * SECOND) /* beyond the timeout */

#define TRIVIAL_RUN "in the run on one trivial item that measures its start-up, which gets 2 s more"
#define HOW_TO_GIVE_FILES                                                                        \
    "it got its puzzles on standard input; if it wants a file, as sudoku -s FILE does, give it " \
    "the keys command = PROGRAM -s {in}, layout = course and output = sudoku.txt"

/* A solver that is run without arguments may well have wanted some. */
static bool may_want_file(const strategy *subject) {
    const section *part = subject->section;
    return !subject->generates && part->command && !part->output && !strchr(part->command, ' ');
}

/* It takes the better of two, since a start-up that is too long would flatter the strategy. After a
 * fault here the real calls still go ahead, because they can name a puzzle of the user's. */
void startup_measure(checker *self) {
    const checker_setup *setup = &self->setup;
    const bool generates = setup->strategy->generates;
    checker *probe = checker_sibling(self, setup->settings.timeout_ns + MOST_STARTUP_NS);
    const bool has_advice = may_want_file(setup->strategy);
    probe->occasion = has_advice ? TRIVIAL_RUN "; " HOW_TO_GIVE_FILES : TRIVIAL_RUN;
    known_count known = {.solutions = 1, .exact = true};
    const call_request call = {
        .count = 1, .step = 1, .limit = generates ? 0 : setup->settings.limit};
    if (!generates && !probe->over) {
        board_one_hole(setup->shape, probe->memory->puzzles);
    }
    uint64_t best_ns = UINT64_MAX;
    for (int i = 0; i < 2 && !result_entry_failed(setup->entry); i++) {
        const call_report *report =
            checker_call(probe, call, &(answer_key){.known = &known, .count = 1});
        const bool went_well = report->finished && !report->fault.kind;
        self->skips_startup |= !went_well;
        if (has_advice && report->fault.kind && probe->memory->counts[0] == BATCH_NO_COUNT) {
            self->occasion = HOW_TO_GIVE_FILES;
        }
        best_ns = went_well ? LESSER(best_ns, call_own_ns(report)) : best_ns;
    }
    checker_free(probe);
    if (best_ns != UINT64_MAX) {
        self->startup_ns = self->runner->startup_ns = best_ns;
        *APPEND(self->startups, self->startup_count) = (double)best_ns;
    }
}
