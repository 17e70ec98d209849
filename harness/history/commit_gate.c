#include "history/commit_gate.h"

#include "base/text.h"
#include "gate/stages.h"

typedef struct commit_gate {
    range_work *range;
    const commit_pair *pair;
    plan config; /* shares its sections with the range's */
    char *rerun;
    gate sides;
    stages steps;
    experiment work;
} commit_gate;

/* The range's line of progress counts gates, and names what this one is doing. */
static void show(progress *inner, double share) {
    const commit_gate *self = inner->context;
    progress outer = self->range->whole->watcher;
    AUTO_FREE char *doing =
        mem_format("%.7s: %s", self->pair->newer, inner->strategy ? inner->strategy : "preparing");
    outer.strategy = doing;
    outer.dataset = inner->step ? inner->dataset : NULL;
    progress_show(&outer, inner->step && inner->steps
                              ? ((double)inner->step - 1 + share) / (double)inner->steps
                              : 0);
}

/* The range has told of these already. */
static void ignore_skipped(void *context, const char *message) {
    (void)context;
    (void)message;
}

static void begin(commit_gate *self) {
    const experiment *whole = self->range->whole;
    const commit_pair *pair = self->pair;
    self->config = *whole->plan;
    self->config.run.settings.time_ns <<= pair->repeat;
    self->rerun = mem_format("%s --against " GIT_PREFIX "%.12s --new " GIT_PREFIX "%.12s",
                             self->range->gate_command, pair->old, pair->newer);
    const bool is_shown = pair->purpose == READING_ENDS || pair->purpose == READING_CONFIRM;
    self->steps =
        (stages){&self->sides, gate_examine, gate_conclude, .expects_same_bytes = !is_shown};
    self->work = (experiment){.plan = &self->config,
                              .rerun = self->rerun,
                              .watcher = {.show = show, .context = self},
                              .skipped = ignore_skipped,
                              .skips_explaining = !is_shown && pair->purpose != READING_STEP};
    for (EACH(one, pair->wanted, pair->wanted_count)) {
        strings_adopt(&self->work.only, one->dataset
                                            ? mem_format("%s/%s", one->strategy, one->dataset)
                                            : mem_text(one->strategy));
    }
    experiment_begin(&self->work, "gate");
}

static void commit_gate_free(commit_gate *self) {
    strings_free(&self->work.only);
    experiment_free(&self->work);
    stages_free(&self->steps);
    gate_free(&self->sides);
    free(self->rerun);
}

/* The cache does not keep a failed build, and the next strategy need not wait for it again. */
static bool enter(commit_gate *self, errmsg *error) {
    range_work *range = self->range;
    const char *commits[] = {[UNBUILT_OLD] = self->pair->old, [UNBUILT_NEW] = self->pair->newer};
    const named_text *known =
        FIND(one, range->unbuilt, range->unbuilt_count, text_same(one->name, self->pair->newer));
    if (known) {
        self->sides.unbuilt = UNBUILT_NEW;
        return FAIL(error, "%s", known->text);
    }
    AUTO_FREE char *against = mem_format(GIT_PREFIX "%s", self->pair->old);
    AUTO_FREE char *newer = mem_format(GIT_PREFIX "%s", self->pair->newer);
    if (gate_enter(&self->sides, &self->work, against, newer, error)) {
        return true;
    }
    if (self->sides.unbuilt && !self->sides.today.working_tree) {
        *APPEND(range->unbuilt, range->unbuilt_count) =
            (named_text){mem_text(commits[self->sides.unbuilt]), mem_text(error->text)};
    }
    return false;
}

/* A commit whose strategy refuses to start is of no more use than one that does not build. */
static bool prepare(commit_gate *self, errmsg *error) {
    if (!enter(self, error) || !stages_prepare(&self->steps, &self->work, false, error)) {
        return false;
    }
    const bool starts = jobs_check_strategies(&self->work, error);
    self->sides.unbuilt = starts ? UNBUILT_NEITHER : UNBUILT_NEW;
    return starts;
}

bool commit_gate_run(range_work *range, const commit_pair *pair, result_set *gated,
                     unbuilt_side *unbuilt, errmsg *error) {
    AUTO(commit_gate) self = {.range = range, .pair = pair};
    begin(&self);
    if (prepare(&self, error)) {
        stages_measure(&self.steps, &self.work, false, error);
    }
    *unbuilt = self.sides.unbuilt;
    *gated = self.work.result;
    self.work.result = (result_set){0};
    return !gated->interrupted;
}

bool commit_gate_prepare(range_work *range, const commit_pair *pair, errmsg *error) {
    AUTO(commit_gate) self = {.range = range, .pair = pair};
    begin(&self);
    return prepare(&self, error) &&
           (self.work.job_count || FAIL(error, "it has the files of none of the strategies"));
}
