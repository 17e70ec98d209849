/* What the files of the checker share. Nothing outside check/ uses it. */
#pragma once

#include "check/checker.h"
#include "exec/backend/runner.h"

#define NO_INDEX UINT32_MAX /* of a fault that is no puzzle's, such as a crash in `create` */

/* checker.c: runs other steps on the same puzzles, and judges the answers that come. It leaves a
 * lost call, in self->last, to its caller. False if the checker is over. */
bool checker_run_again(checker *self, call_request call);

/* checker.c: a fresh checker for one puzzle or board, which records in the same entry. */
NEVER_NULL checker *checker_sibling(const checker *self, uint64_t timeout_ns);

/* checker.c: ends the checker if a signal was caught, and returns whether one was. */
bool checker_interrupted(checker *self);

/* checker.c: the reference solver, which is made when it is first needed. */
reference *checker_reference(checker *self);

/* solver_answers.c, generator_boards.c: judge the report's answers, and deal with a lost call. */
void check_answers(checker *self);
void check_boards(checker *self);
void check_lost_boards(checker *self);

/* trace.c: finds the puzzle on which the last call was lost, and records that fault. */
void trace_lost_call(checker *self);

/* startup.c: measures the start-up, which later calls are timed without. */
void startup_measure(checker *self);

/* record_faults.c: records a fault of the present call. The caller sets the members before `line`.
 */
void record_fault(checker *self, fault *found);

/* record_faults.c: puts a fault that the entry already has into the report. */
void record_in_report(checker *self, const fault *found);

/* record_faults.c: the fault of a lost call, or with NULL, of an answer that came after the
 * timeout. */
fault checker_describe_loss(const checker *self, const outcome *loss, uint32_t index);

/* record_faults.c: has a sibling answer one puzzle of the present call. */
call_report checker_try_alone(checker *self, uint32_t index, uint64_t timeout_ns,
                              fault_kind reproducing);

/* record_faults.c: records what is wrong with an answer, or else with the output that held it.
 * Returns whether anything is. `found` has its index, and its kind and flaw if it was judged to be
 * a fault. */
bool record_ruling(checker *self, fault *found);

static inline uint32_t checker_place(const checker *self, uint32_t index) {
    return (uint32_t)((self->runner->call.first + index) % self->key.count);
}
