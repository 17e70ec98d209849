#include "stream/pool.h"

#include "exec/batch_size.h"
#include "os/clock.h"
#include "os/cores.h"
#include "os/interrupt.h"

#include <poll.h>

#define CALL_NS (20 * MILLISECOND)

/* Starting a worker takes a few milliseconds, so one is added only after a core has stood idle this
 * long for want of it. A short task, or one that its input holds back, then starts few. */
#define IDLE_NS MILLISECOND

/* A finished call may have to wait for its turn, and meanwhile its core needs another worker. */
enum { SLOTS_PER_CORE = 3 };

typedef struct pool {
    const pool_task *task;
    result_entry faults;
    fault_kind fault;
    unsigned cores;
    core_list machine;
    pool_slot *slots; /* slot n belongs to core n % cores */
    unsigned slot_count;
    uint32_t capacity;
    bool busy[POOL_MAX_WORKERS]; /* for each core */
    bool full;                   /* no more workers can be started */
    uint64_t idle_ns;
    pool_slot *queue[POOL_MAX_WORKERS];      /* call n is at n % POOL_MAX_WORKERS */
    uint64_t submitted_at[POOL_MAX_WORKERS]; /* likewise */
    uint64_t submitted;
    uint64_t taken;
    uint32_t batch;
    uint64_t fed;
    bool drained;    /* there is no further call */
    outcome feeding; /* the cause of that */
} pool;

static pool_slot *oldest(const pool *self) {
    return self->queue[self->taken % POOL_MAX_WORKERS];
}

static unsigned core_of(const pool *self, const pool_slot *slot) {
    return (unsigned)(slot - self->slots) % self->cores;
}

/* Linux often wakes a worker on a busy core while another is idle, so a pool that has the whole
 * machine gives each worker its core. A smaller one cannot know which cores others will use. */
static bool start_on_core(const pool *self, checker *worker, unsigned core) {
    if (self->cores != self->machine.count) {
        return checker_start(worker);
    }
    cores_enter(&self->machine, core);
    const bool ok = checker_start(worker);
    cores_leave(&self->machine);
    return ok;
}

static bool add_worker(pool *self, pool_slot *slot) {
    const pool_task *task = self->task;
    checker *worker =
        checker_new(&(checker_setup){task->strategy, task->shape, task->settings, self->capacity,
                                     CHECK_TO_USE, &self->faults, NULL});
    if (start_on_core(self, worker, core_of(self, slot))) {
        const uint32_t puzzles = task->strategy->generates ? 1 : self->capacity;
        slot->checker = worker;
        slot->lines = mem_alloc(puzzles, sizeof *slot->lines);
        slot->key = (answer_key){.known = mem_alloc(puzzles, sizeof(known_count)),
                                 .count = puzzles,
                                 .solved = mem_alloc(puzzles, sizeof(bool)),
                                 .lines = slot->lines};
        self->idle_ns = 0;
        return true;
    }
    if (self->submitted && checker_aborted(worker)) {
        self->full =
            true; /* There are no more descriptors or processes, so those at hand must do. */
    } else {
        self->feeding = worker->end;
        self->drained = true;
    }
    checker_free(worker);
    return false;
}

static void give_work(pool *self, pool_slot *slot) {
    if (!slot->checker && !add_worker(self, slot)) {
        return;
    }
    const pool_task *task = self->task;
    slot->first = self->fed;
    slot->call = (call_request){.count = LESSER(self->batch, self->capacity)};
    task->feed(task->context, slot, &self->feeding);
    self->drained = slot->call.count == 0 || self->feeding.kind != OUTCOME_DONE;
    if (slot->call.count) {
        slot->call.step = slot->call.count;
        checker_submit(slot->checker, slot->call, &slot->key);
        slot->state = SLOT_RUNNING;
        self->busy[core_of(self, slot)] = true;
        self->fed += slot->call.count;
        self->submitted_at[self->submitted % POOL_MAX_WORKERS] = clock_now();
        self->queue[self->submitted++ % POOL_MAX_WORKERS] = slot;
    }
}

static void wait_for(pool *self, pool_slot *slot) {
    const outcome *ended = &slot->checker->last;
    checker_wait(slot->checker);
    slot->state = SLOT_FINISHED;
    self->busy[core_of(self, slot)] = false;
    if (ended->kind != OUTCOME_DONE) {
        self->drained = true;
    } else if (!self->task->strategy->traits.has_startup) {
        self->batch = batch_next_size(self->batch, slot->call.count, ended->ns, CALL_NS);
    }
}

/* Waits for the calls that end within `most_ns`. A worker that prints has to be listened to, or it
 * would block. checker_wait does that, and also keeps deadlines and heeds signals. */
static void wait_for_any(pool *self, uint64_t most_ns) {
    struct pollfd fds[POOL_MAX_WORKERS * 2];
    pool_slot *running[POOL_MAX_WORKERS];
    size_t count = 0;
    for (EACH(slot, self->slots, self->slot_count)) {
        int watched[2];
        if (slot->state == SLOT_RUNNING) {
            checker_watch(slot->checker, watched);
            fds[2 * count] = (struct pollfd){watched[0], POLLIN, 0};
            fds[2 * count + 1] = (struct pollfd){watched[1], POLLIN, 0};
            running[count++] = slot;
        }
    }
    poll(fds, 2 * count, (int)(most_ns / MILLISECOND));
    for (size_t i = 0; i < count; i++) {
        if (fds[2 * i].revents || fds[2 * i + 1].revents) {
            wait_for(self, running[i]);
        }
    }
    const uint64_t age_ns = clock_now() - self->submitted_at[self->taken % POOL_MAX_WORKERS];
    const bool may_be_late = self->task->settings.timeout_ns && age_ns > 2 * CALL_NS;
    if (oldest(self)->state == SLOT_RUNNING && (may_be_late || interrupt_pending())) {
        wait_for(self, oldest(self));
    }
}

static void take_work(pool *self, outcome *result) {
    const pool_task *task = self->task;
    pool_slot *slot = oldest(self);
    const call_report *report = checker_collect(slot->checker);
    const fault *found = &report->fault;
    const uint32_t right = found->kind ? LESSER(found->index, report->answered) : report->answered;
    if (!task->take(task->context, slot, right, &result->reason)) {
        result->kind = OUTCOME_ABORTED;
    } else if (found->kind) {
        OUTCOME_SET(result, OUTCOME_CRASHED, "%s", found->found.reason);
        task->locate(task->context, slot, &result->reason);
        self->fault = found->kind;
    } else if (slot->checker->over) {
        *result = slot->checker->end;
    }
    slot->state = SLOT_FREE;
    self->taken++;
}

static bool has_work(const pool *self) {
    const pool_task *task = self->task;
    return !self->drained && (self->submitted == self->taken || !task->would_wait ||
                              !task->would_wait(task->context));
}

/* A free slot on an idle core, if possible one with a worker; or NULL. */
static pool_slot *find_slot(const pool *self) {
    pool_slot *empty = NULL;
    for (EACH(slot, self->slots, self->slot_count)) {
        if (slot->state == SLOT_FREE && !self->busy[core_of(self, slot)]) {
            if (slot->checker) {
                return slot;
            }
            empty = empty ? empty : slot;
        }
    }
    return self->full ? NULL : empty;
}

/* Giving comes before taking, so that the workers are busy while we check and print. */
static void advance(pool *self, outcome *result) {
    pool_slot *slot = find_slot(self);
    const bool wanted = slot && has_work(self);
    if (wanted && (slot->checker || self->idle_ns >= IDLE_NS)) {
        give_work(self, slot);
    } else if (oldest(self)->state == SLOT_FINISHED) {
        take_work(self, result);
    } else if (self->cores == 1) {
        wait_for(self, oldest(self)); /* No other call can end first. */
    } else {
        const uint64_t start = clock_now();
        wait_for_any(self, wanted ? IDLE_NS : CALL_NS);
        self->idle_ns += wanted ? clock_now() - start : 0;
    }
}

pool_summary pool_run(const pool_task *task, outcome *result) {
    const strategy *subject = task->strategy;
    pool self = {.task = task,
                 .faults = result_entry_new(subject->label, NULL),
                 .machine = cores_allowed(),
                 .capacity = batch_capacity(subject, task->shape, task->total),
                 .idle_ns = IDLE_NS};
    self.batch = subject->traits.has_startup ? self.capacity : 1;
    self.cores =
        checker_can_overlap(subject) ? GREATER(LESSER(task->workers, POOL_MAX_WORKERS), 1) : 1;
    self.slot_count = self.cores == 1 ? 1 : LESSER(SLOTS_PER_CORE * self.cores, POOL_MAX_WORKERS);
    self.slots = mem_alloc(self.slot_count, sizeof *self.slots);
    result->kind = OUTCOME_DONE;
    while (result->kind == OUTCOME_DONE && (!self.drained || self.taken < self.submitted)) {
        advance(&self, result);
    }
    if (result->kind == OUTCOME_DONE) {
        *result = self.feeding;
    }
    for (EACH(slot, self.slots, self.slot_count)) {
        checker_free(slot->checker);
        free(slot->key.known);
        free(slot->key.solved);
        free(slot->lines);
    }
    free(self.slots);
    if (result->kind == OUTCOME_DONE && self.faults.failure_count) { /* as a worker ended */
        OUTCOME_SET(result, OUTCOME_CRASHED, "%s", self.faults.failures->reason);
    }
    const pool_summary summary = {self.fault, self.faults.unverified};
    result_entry_free(&self.faults);
    return summary;
}
