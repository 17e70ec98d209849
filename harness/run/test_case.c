#include "run/test_case.h"

#include "os/clock.h"
#include "run/replay.h"

#include <string.h>

static void judge_all(const runner *at, const probe *asked, uint32_t done, finding *first) {
    for (uint32_t i = 0; i < done; i++) {
        const answer given = runner_answer(at, i);
        flaw found;
        ruling verdict = judge_grid(at->shape, &given, &found);
        if (verdict == RULING_UNVERIFIED) {
            verdict = judge_count(&given, asked->known[i], &found);
        }
        if (at->program) {
            program_amend(at->program, i, &verdict, &found);
        }
        if (verdict == RULING_WRONG || (verdict == RULING_GAVE_UP && first->kind == STATUS_OK)) {
            *first = (finding){.kind = verdict == RULING_WRONG ? STATUS_WRONG : STATUS_TIMEOUT,
                               .index = i,
                               .found = found};
            first->has_grid =
                given.count && given.grid && !batch_memory_is_poison(given.grid, at->shape.cells);
            memcpy(first->grid, runner_board(at, i), at->shape.cells);
        }
        if (verdict == RULING_WRONG) {
            return;
        }
    }
}

void test_case_run(runner *at, const probe *asked, finding *first) {
    outcome result = {0};
    *first = (finding){.kind = STATUS_OK};
    const bool started = runner_start(at, &result);
    if (started) {
        memcpy(at->memory.puzzles, asked->puzzles, (size_t)asked->count * at->shape.cells);
        runner_submit(at, (call_request){.count = asked->count,
                                         .step = asked->apart ? 1 : asked->count,
                                         .limit = asked->limit});
        runner_wait(at, at->settings.timeout_ns + 25 * MILLISECOND, &result);
    }
    if (result.kind == OUTCOME_DONE) {
        judge_all(at, asked, result.call.done, first);
        const bool late = asked->count == 1 && result.ns > at->settings.timeout_ns;
        if (!late || first->kind != STATUS_OK) {
            return;
        }
        result.kind = OUTCOME_TIMED_OUT;
    }
    first->aborted = result.kind == OUTCOME_ABORTED;
    first->index = started ? runner_first_unanswered(at) : 0;
    first->kind = result.kind == OUTCOME_TIMED_OUT                    ? STATUS_TIMEOUT
                  : result.kind == OUTCOME_UNSUPPORTED && at->program ? STATUS_UNSUPPORTED
                                                                      : STATUS_CRASHED;
    if (result.kind == OUTCOME_TIMED_OUT) {
        flaw_set(&first->found, "gave no answer within the timeout of %g s",
                 (double)at->settings.timeout_ns / 1e9);
    } else {
        flaw_set(&first->found, "%s", result.reason.text);
    }
}

result_failure test_case_failure(const runner *at, const probe *asked, const finding *first) {
    const geometry shape = at->shape;
    settings run = at->settings;
    run.limit = asked->limit;
    char text[MAX_CELLS + 1];
    board_to_text(shape, asked->puzzles + (size_t)first->index * shape.cells, text);
    result_failure failure = {
        .kind = first->kind,
        .reason = mem_text(first->found.reason),
        .puzzle = mem_text(text),
        .box = mem_format("%ux%u", shape.box_width, shape.box_height),
        .replay =
            replay_sequence(at->strategy, &run, shape, asked->puzzles, asked->count, asked->apart),
    };
    if (first->has_grid) {
        board_to_text(shape, first->grid, text);
        failure.answer = mem_text(text);
    }
    /* A wrong count marks nothing itself, but givens that conflict explain it. */
    flaw marks = first->found;
    if (!marks.cell_count) {
        verify_find_conflict(shape, asked->puzzles + (size_t)first->index * shape.cells, &marks);
    }
    for (uint32_t i = 0; i < marks.cell_count; i++) {
        *APPEND(failure.cells, failure.cell_count) = marks.cells[i];
    }
    return failure;
}
