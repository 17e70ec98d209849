/* The hunt for a generator's faults. Under seed after seed and on every size, a first pass has each
 * claim checked, and a second one, cut into other batches, must repeat it. */
#include "hunt/hunt.h"

#include "base/random.h"
#include "check/claims.h"
#include "exec/batch_size.h"
#include "os/clock.h"

enum { MOST_BOARDS = 200000, MOST_BATCH = 40, LEAST_SEEDS = 12 };

#define CLAIMS "claims"
#define REPEATS "same seed, same boards"

typedef struct generator_hunt {
    hunt *all;
    checker *generator;
    rng random;
    uint64_t pass_ns; /* how long each pass may take */
} generator_hunt;

/* A reason that names a line of the output needs no board's number. */
static void add_place(result_failure *failure, uint64_t seed) {
    AUTO(buffer) place = {0};
    if (failure->line && !failure->output_line) {
        buffer_format(&place, "board %ju, ", (uintmax_t)failure->line);
    }
    buffer_format(&place, "seed %ju", (uintmax_t)seed);
    fault_add_remark(failure, place.data);
}

/* Whether a fresh worker that has made the boards before `first` soon makes the next `count`, in
 * steps of this size. */
static bool makes_quickly(const generator_hunt *self, uint64_t first, uint32_t count,
                          uint32_t step) {
    checker *again = checker_new(&self->generator->setup);
    again->reproducing = FAULT_TIMEOUT;
    for (uint64_t done = 0; done < first && !again->over; done += again->report.answered) {
        const uint32_t more = (uint32_t)LESSER(first - done, again->setup.capacity);
        checker_call(again, (call_request){.count = more, .step = 1, .first = done}, NULL);
    }
    checker_call(again, (call_request){.count = count, .step = step, .first = first}, NULL);
    const bool quick = !again->over && again->report.ns < again->setup.settings.timeout_ns / 2;
    checker_free(again);
    return quick;
}

static const call_report *ask(generator_hunt *self, const char *check, uint64_t first,
                              uint64_t count) {
    checker *generator = self->generator;
    result_entry *entry = generator->setup.entry = hunt_entry(self->all, check);
    const size_t earlier = entry->failure_count;
    const uint32_t size = (uint32_t)LESSER(count, generator->setup.capacity);
    const call_report *report =
        checker_call(generator, (call_request){.count = size, .step = size, .first = first}, NULL);
    entry->checked += report->verified;
    generator->usual_ns = report->ns / GREATER(report->answered, 1);
    if (report->fault.kind == FAULT_TIMEOUT && entry->failure_count > earlier && size > 1 &&
        self->all->subject->traits.keeps_state && makes_quickly(self, first, size, 1) &&
        !makes_quickly(self, first, size, size)) {
        free(entry->failures[earlier].reason);
        entry->failures[earlier].reason = mem_format(
            "hung on a batch of %u boards, though it makes them quickly one at a time", size);
        entry->failures[earlier].kind = STATUS_CRASHED;
        hunt_count_as_crash(entry);
    }
    for (size_t i = earlier; i < entry->failure_count; i++) {
        add_place(&entry->failures[i], generator->setup.settings.seed);
    }
    return report;
}

static bool has_time(const generator_hunt *self, uint64_t started_at) {
    return !self->generator->over && strategy_now(self->all->subject) - started_at < self->pass_ns;
}

static uint64_t first_pass(generator_hunt *self, uint64_t boards) {
    const uint64_t started_at = strategy_now(self->all->subject);
    uint64_t made = 0;
    uint64_t batch = self->all->subject->traits.keeps_state ? 1 : boards;
    do {
        const call_report *report = ask(self, CLAIMS, made, LESSER(batch, boards - made));
        const uint64_t capacity = self->generator->instance->declared.capacity;
        const uint64_t fitting = report->answered * (10 * MILLISECOND) / GREATER(report->ns, 1);
        boards = capacity ? LESSER(boards, capacity) : boards;
        made += report->answered;
        batch = 1 + rng_below(&self->random, (uint32_t)LESSER(fitting, 2 * made) + 1);
    } while (made < boards && has_time(self, started_at));
    return made;
}

/* A fresh worker starts over, or if it can seek, jumps about. */
static void second_pass(generator_hunt *self, uint32_t made) {
    const strategy *subject = self->all->subject;
    const uint64_t started_at = strategy_now(subject);
    uint64_t done = 0;
    self->generator->setup.entry = hunt_entry(self->all, CLAIMS);
    checker_renew(self->generator, 0);
    do {
        const uint64_t first =
            subject->info.capabilities & SBENCH_CAN_SEEK ? rng_below(&self->random, made) : done;
        const uint32_t batch = 1 + rng_below(&self->random, (uint32_t)LESSER(done + 2, MOST_BATCH));
        done += ask(self, REPEATS, first, LESSER(batch, made - first))->answered;
    } while (done < made && has_time(self, started_at));
}

static bool try_seed(hunt *all, geometry shape, const settings *run, errmsg *error) {
    const strategy *subject = all->subject;
    const uint64_t asked = subject->section->count ? subject->section->count : PLAN_USUAL_COUNT;
    const uint64_t boards = subject->traits.keeps_state ? MOST_BOARDS : asked;
    generator_hunt self = {
        .all = all,
        .generator = hunt_checker(all, shape, run, batch_capacity(subject, shape, boards)),
        .random = rng_stream(run->seed, 1),
        .pass_ns = run->time_ns / LEAST_SEEDS / 2};
    const uint64_t made = first_pass(&self, boards);
    if (made && !hunt_entry(all, CLAIMS)->note) {
        buffer claims = {0};
        claims_describe(&self.generator->instance->declared, &claims);
        hunt_entry(all, CLAIMS)->note = buffer_take(&claims);
    }
    if (!self.generator->over && subject->traits.keeps_state) {
        second_pass(&self, (uint32_t)made);
    }
    self.generator->setup.entry = hunt_entry(all, CLAIMS);
    const outcome *end = &self.generator->end;
    if (end->kind == OUTCOME_REFUSED) { /* It took this size when its contract was checked. */
        hunt_breach(all, self.generator->setup.entry, STATUS_CRASHED, end->reason.text);
    }
    const bool ok = hunt_can_go_on(self.generator, error);
    checker_free(self.generator);
    return ok;
}

bool hunt_generator(hunt *self, const geometry *shapes, size_t count, errmsg *error) {
    const uint64_t start = strategy_now(self->subject);
    settings run = self->settings;
    bool ok = true;
    double share = 0;
    for (size_t turn = 0; ok && share < 1 && !hunt_failure_count(self); turn++, run.seed++) {
        /* Every other turn is the first size's. */
        ok = try_seed(self, shapes[turn % 2 && count > 1 ? 1 + turn / 2 % (count - 1) : 0], &run,
                      error);
        share = (double)(strategy_now(self->subject) - start) / (double)run.time_ns;
        progress_show(&self->watcher, fmin(share, 1));
    }
    return ok;
}
