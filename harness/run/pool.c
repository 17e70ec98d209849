#include "run/pool.h"

#include "os/clock.h"
#include "os/cores.h"
#include "os/interrupt.h"
#include "run/timing.h"

#include <poll.h>

#define BATCH_NS (20 * MILLISECOND)

/* Starting a worker takes a few milliseconds, so one is added only after a core has stood idle this
 * long for want of it. A short job, or one that its input holds back, then starts few. */
#define IDLE_NS MILLISECOND

/* A finished call may have to wait for its turn, and meanwhile its core needs another worker. */
enum { SEATS_PER_CORE = 3 };

typedef enum seat_state { SEAT_FREE, SEAT_RUNNING, SEAT_FINISHED } seat_state;

typedef struct seat {
    runner *at; /* NULL until it is needed */
    seat_state state;
    outcome ended;
} seat;

typedef struct pool {
    const pool_job *job;
    unsigned cores;
    core_list machine;
    seat *seats; /* seat n belongs to core n % cores */
    unsigned seat_count;
    bool busy[POOL_MAX_WORKERS]; /* for each core */
    bool full;                   /* no more workers can be started */
    uint64_t idle_ns;
    unsigned queue[POOL_MAX_WORKERS]; /* the seat of call n is at n % POOL_MAX_WORKERS */
    uint64_t submitted;
    uint64_t taken;
    uint32_t batch;
    uint64_t fed;
    bool drained;
    outcome feeding; /* why it is drained */
} pool;

static seat *oldest(const pool *self) {
    return &self->seats[self->queue[self->taken % POOL_MAX_WORKERS]];
}

/* Linux often wakes a worker on a busy core while another is idle, so a pool that has the whole
 * machine gives each worker its core. A smaller one cannot know which cores others will use. */
static bool start_on_core(const pool *self, runner *at, unsigned core, outcome *result) {
    if (self->cores != self->machine.count) {
        return runner_start(at, result);
    }
    cores_enter(&self->machine, core);
    const bool ok = runner_start(at, result);
    cores_leave(&self->machine);
    return ok;
}

static bool add_worker(pool *self, unsigned worker) {
    const pool_job *job = self->job;
    outcome started = {.kind = OUTCOME_ABORTED};
    runner *at = runner_new(job->strategy, job->shape, &job->settings,
                            runner_usual_capacity(job->shape), &started.reason);
    if (at && start_on_core(self, at, worker % self->cores, &started)) {
        self->seats[worker].at = at;
        self->idle_ns = 0;
        return true;
    }
    runner_free(at);
    if (self->submitted && started.kind == OUTCOME_ABORTED) {
        self->full = true; /* out of descriptors or processes: make do */
    } else {
        self->feeding = started;
        self->drained = true;
    }
    return false;
}

static void give_work(pool *self, unsigned worker) {
    if (!self->seats[worker].at && !add_worker(self, worker)) {
        return;
    }
    const pool_job *job = self->job;
    seat *place = &self->seats[worker];
    call_request call = {.count = LESSER(self->batch, place->at->capacity),
                         .limit = job->settings.limit,
                         .first = self->fed};
    job->feed(job->context, worker, place->at, &call, &self->feeding);
    self->drained = call.count == 0 || self->feeding.kind != OUTCOME_DONE;
    if (call.count) {
        call.step = call.count;
        runner_submit(place->at, call);
        place->state = SEAT_RUNNING;
        self->busy[worker % self->cores] = true;
        self->fed += call.count;
        self->queue[self->submitted++ % POOL_MAX_WORKERS] = worker;
    }
}

static void collect(pool *self, seat *place) {
    runner_wait(place->at, self->job->settings.timeout_ns, &place->ended);
    place->state = SEAT_FINISHED;
    self->busy[(place - self->seats) % self->cores] = false;
    if (place->ended.kind == OUTCOME_DONE) {
        self->batch =
            measure_next_batch(self->batch, place->at->pending.count, place->ended.ns, BATCH_NS);
    } else {
        self->drained = true;
    }
}

/* Collects the calls that end within `patience_ns`. A worker that prints has to be listened to, or
 * it would block; runner_wait does that, and also keeps deadlines and heeds signals. */
static void await_any(pool *self, uint64_t patience_ns) {
    struct pollfd fds[POOL_MAX_WORKERS * 2];
    seat *running[POOL_MAX_WORKERS];
    size_t count = 0;
    for (seat *place = self->seats; place < self->seats + self->seat_count; place++) {
        if (place->state == SEAT_RUNNING) {
            fds[2 * count] = (struct pollfd){place->at->line.socket, POLLIN, 0};
            fds[2 * count + 1] = (struct pollfd){place->at->line.guard.printed_fd, POLLIN, 0};
            running[count++] = place;
        }
    }
    poll(fds, 2 * count, (int)(patience_ns / MILLISECOND));
    for (size_t i = 0; i < count; i++) {
        if (fds[2 * i].revents || fds[2 * i + 1].revents) {
            collect(self, running[i]);
        }
    }
    seat *first = oldest(self);
    const bool may_be_late =
        self->job->settings.timeout_ns && clock_now() - first->at->submitted_at > 2 * BATCH_NS;
    if (first->state == SEAT_RUNNING && (may_be_late || interrupt_pending())) {
        collect(self, first);
    }
}

static void take_work(pool *self, outcome *result) {
    const pool_job *job = self->job;
    seat *place = oldest(self);
    const unsigned worker = (unsigned)(place - self->seats);
    *result = place->ended;
    if (result->kind == OUTCOME_DONE) {
        job->take(job->context, worker, place->at, result);
    } else if (outcome_is_lost(result) && job->blame) {
        job->blame(job->context, worker, place->at, result);
    }
    place->state = SEAT_FREE;
    self->taken++;
}

static bool has_work(const pool *self) {
    const pool_job *job = self->job;
    return !self->drained &&
           (self->submitted == self->taken || !job->would_wait || !job->would_wait(job->context));
}

/* A free seat on an idle core, if possible one with a worker; seat_count if there is none. */
static unsigned find_seat(const pool *self) {
    unsigned empty = self->seat_count;
    for (unsigned worker = 0; worker < self->seat_count; worker++) {
        if (self->seats[worker].state == SEAT_FREE && !self->busy[worker % self->cores]) {
            if (self->seats[worker].at) {
                return worker;
            }
            empty = LESSER(empty, worker);
        }
    }
    return self->full ? self->seat_count : empty;
}

/* Giving comes before taking, so that the workers are busy while we check and print. */
static void advance(pool *self, outcome *result) {
    const unsigned worker = find_seat(self);
    const bool wanted = worker < self->seat_count && has_work(self);
    if (wanted && (self->seats[worker].at || self->idle_ns >= IDLE_NS)) {
        give_work(self, worker);
    } else if (oldest(self)->state == SEAT_FINISHED) {
        take_work(self, result);
    } else if (self->cores == 1) {
        collect(self, oldest(self)); /* nothing else can end first */
    } else {
        const uint64_t start = clock_now();
        await_any(self, wanted ? IDLE_NS : BATCH_NS);
        self->idle_ns += wanted ? clock_now() - start : 0;
    }
}

void pool_run(const pool_job *job, outcome *result) {
    if (strategy_is_program(job->strategy)) {
        pool_run_program(job, result);
        return;
    }
    pool self = {.job = job, .machine = cores_allowed(), .batch = 1, .idle_ns = IDLE_NS};
    self.cores = GREATER(LESSER(job->workers, POOL_MAX_WORKERS), 1);
    self.seat_count = self.cores == 1 ? 1 : LESSER(SEATS_PER_CORE * self.cores, POOL_MAX_WORKERS);
    self.seats = mem_alloc(self.seat_count, sizeof *self.seats);
    result->kind = OUTCOME_DONE;
    while (result->kind == OUTCOME_DONE && (!self.drained || self.taken < self.submitted)) {
        advance(&self, result);
    }
    if (result->kind == OUTCOME_DONE) {
        *result = self.feeding;
    }
    for (unsigned worker = 0; worker < self.seat_count; worker++) {
        runner_free(self.seats[worker].at);
    }
    free(self.seats);
}
