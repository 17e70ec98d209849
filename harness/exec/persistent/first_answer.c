#include "exec/persistent/first_answer.h"

#include "os/clock.h"

#define MOST_STARTUP_NS (10 * SECOND) /* beyond the timeout */
#define LOOK_NS (SECOND / 2)

/* A process is idle if it has the core for less than a look divided by this. */
enum { IDLE_DIVISOR = 50 };

#define HOW_TO_FLUSH                                                                            \
    "It must read a line at a time, and flush its output after each answer: fflush(stdout) in " \
    "C, std::endl in C++, print(..., flush=True) or python3 -u in Python, flush() in Java or "  \
    "Rust, Flush() in Go or C#, $| = 1 in Perl, $stdout.sync = true in Ruby. In Node, use "     \
    "readline and not readFileSync. Or leave out persistent = yes"

/* A start may take long, but a program that has read its puzzle and rests is not starting. */
static wait_result await(coprocess *process, program_output *answer, uint64_t timeout_ns) {
    wait_result waited = WAIT_LATE;
    uint64_t cpu_ns = 0;
    uint64_t idle_ns = 0;
    for (uint64_t ns = 0; waited == WAIT_LATE && ns < timeout_ns + MOST_STARTUP_NS &&
                          idle_ns < (timeout_ns ? timeout_ns : MOST_STARTUP_NS);
         ns += LOOK_NS) {
        const bool had_read = coprocess_has_read_all(process);
        waited = coprocess_receive(process, answer, LOOK_NS);
        process->members = session_find(process->supervisor.process.keeper);
        const uint64_t now_ns = session_read_times(&process->members).cpu_ns;
        const bool is_idle = had_read && now_ns - cpu_ns < LOOK_NS / IDLE_DIVISOR;
        idle_ns = is_idle ? idle_ns + LOOK_NS : 0;
        cpu_ns = now_ns;
    }
    return waited;
}

static void explain_silence(coprocess *process, program_output *answer, outcome *result) {
    const bool lacks_newline = process->unread.length;
    coprocess_end_input(process);
    const wait_result waited = coprocess_receive(process, answer, 2 * SECOND);
    coprocess_fail(process, waited == WAIT_READABLE ? WAIT_LATE : waited, result);
    if (result->kind == OUTCOME_ABORTED) {
        return;
    }
    if (lacks_newline) {
        OUTCOME_SET(result, OUTCOME_CRASHED, "did not end its first answer with a newline");
    } else if (waited == WAIT_READABLE) {
        OUTCOME_SET(result, OUTCOME_CRASHED,
                    "answered only once its input had ended. " HOW_TO_FLUSH);
    } else if (result->kind == OUTCOME_TIMED_OUT || !process->supervisor.end.status) {
        OUTCOME_SET(result, OUTCOME_CRASHED,
                    "gave no answer to its first puzzle, a trivial one. " HOW_TO_FLUSH);
    }
}

static first_answer judge(const program_output *answer, const uint8_t *puzzle) {
    first_answer first = {answer->flaw_line, answer->flaw_line != 0, answer->found};
    if (first.is_garbled) {
        return first;
    }
    flaw why = {0};
    if (*answer->counts != 1) {
        flaw_set(&why, "it has 1 solution, not %ju", (uintmax_t)*answer->counts);
    } else if (answer->limit > 1 ||
               !verify_find_flaw(answer->shape, puzzle, answer->boards, &why)) {
        return first;
    }
    first.flaw_line = answer->places->line;
    flaw_set(&first.found, "wrong on the trivial puzzle that each process gets first: %s",
             why.reason);
    return first;
}

first_answer first_answer_ask(coprocess *process, geometry shape, const settings *run,
                              outcome *result) {
    uint8_t puzzle[MAX_CELLS];
    uint8_t grid[MAX_CELLS];
    program_output answer = {.shape = shape,
                             .limit = process->limit,
                             .wanted = 1,
                             .boards = grid,
                             .counts = &(uint64_t){0},
                             .places = &(printed_at){0}};
    board_one_hole(shape, puzzle);
    coprocess_send(process, puzzle, 1);
    /* Under a debugger, it may rest for any time. */
    const wait_result waited = run->wrap ? coprocess_receive(process, &answer, 0)
                                         : await(process, &answer, run->timeout_ns);
    if (waited == WAIT_READABLE) {
        result->kind = OUTCOME_DONE;
        return judge(&answer, puzzle);
    }
    if (waited == WAIT_LATE) {
        explain_silence(process, &answer, result);
    } else {
        coprocess_fail(process, waited, result);
    }
    return (first_answer){0};
}
