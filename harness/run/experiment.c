#include "run/experiment.h"

#include "base/path.h"
#include "config/keys.h"
#include "os/clock.h"
#include "os/machine.h"
#include "run/generating.h"
#include "run/git.h"

#include <fnmatch.h>
#include <string.h>

#ifdef __clang__
#define COMPILER __VERSION__
#else
#define COMPILER "gcc " __VERSION__
#endif

enum { DEFAULT_COUNT = 1000 };

void experiment_begin(experiment *self, const char *command) {
    char started[32] = "";
    struct tm now;
    strftime(started, sizeof started, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&(time_t){time(NULL)}, &now));
    const settings *run = &self->plan->run.settings;
    self->started_at = clock_now();
    self->result = (result_set){
        .format = RESULT_FORMAT,
        .version = mem_text(SBENCH_VERSION),
        .command = mem_text(command),
        .started = mem_text(started),
        .interrupted = true,
        .host = {machine_name(), machine_cpu(), machine_cores(), machine_system(),
                 mem_text(COMPILER)},
        .settings = {run->seed, run->time_ns, run->timeout_ns, run->memory, run->limit, run->batch,
                     run->threshold, run->complete, run->scramble},
    };
    if (self->plan->path) {
        char *folder = path_folder(self->plan->path);
        self->result.commit = git_head(folder, &self->result.dirty);
        free(folder);
    }
}

void experiment_free(experiment *self) {
    for (size_t i = 0; i < self->strategy_count; i++) {
        strategy_free(self->strategies[i]);
    }
    for (size_t i = 0; i < self->workload_count; i++) {
        workload_free(self->workloads[i]);
    }
    free(self->strategies);
    free(self->workloads);
    result_free(&self->result);
}

static bool matches(const char *glob, const char *name) {
    return name && (strcmp(glob, name) == 0 || fnmatch(glob, name, 0) == 0);
}

bool experiment_selects(const experiment *self, const char *strategy_label,
                        const char *dataset_label) {
    char *both = dataset_label ? mem_format("%s/%s", strategy_label, dataset_label) : NULL;
    bool selected = self->only.count == 0;
    for (size_t i = 0; i < self->only.count; i++) {
        const char *glob = self->only.items[i];
        selected |= matches(glob, strategy_label) || matches(glob, dataset_label) ||
                    (strchr(glob, '/') && matches(glob, both));
    }
    free(both);
    return selected;
}

bool experiment_has_turn(const experiment *self) {
    const result_set *result = &self->result;
    return !result->shards || self->dealt % result->shards == result->shard - 1;
}

void experiment_seal(experiment *self) {
    buffer text = {0};
    keys_write(&self->plan->run, &text);
    for (size_t i = 0; i < self->plan->section_count; i++) {
        const section *part = self->plan->sections[i];
        buffer_format(&text, "[%s %s]\n", section_kind_name(part->kind), part->label);
        keys_write(part, &text);
    }
    for (size_t i = 0; i < self->only.count; i++) {
        buffer_format(&text, "--only %s\n", self->only.items[i]);
    }
    self->result.plan_sha256 = mem_text(digest_of(text.data, text.length).hex);
    buffer_free(&text);
}

bool *experiment_finished(experiment *self, const workload *puzzles) {
    result_dataset *set = self->result.datasets;
    while (strcmp(set->label, puzzles->label) != 0) {
        set++;
    }
    return &set->finished;
}

strategy *experiment_open_strategy(experiment *self, const section *part, bool any_kind,
                                   const char *side, errmsg *error) {
    strategy *opened = strategy_open(part, &self->plan->run.settings, any_kind, error);
    if (opened) {
        *APPEND(self->strategies, self->strategy_count) = opened;
        result_strategy *described = APPEND(self->result.strategies, self->result.strategy_count);
        strategy_describe(opened, described);
        mem_replace(&described->side, side);
    }
    return opened;
}

bool experiment_shape_of(const section *part, geometry *shape, errmsg *error) {
    *shape = geometry_of(3, 3);
    return !part->box || geometry_parse(part->box, shape, error);
}

uint32_t experiment_count_of(const section *part) {
    return part->count ? (uint32_t)part->count : DEFAULT_COUNT;
}

static bool check_instance(const experiment *self, const strategy *subject, geometry shape,
                           errmsg *error) {
    if (strategy_is_program(subject)) {
        return true;
    }
    runner *probe = runner_new(subject, shape, &self->plan->run.settings, 1, error);
    if (!probe) {
        return false;
    }
    outcome started;
    if (runner_start(probe, &started) && subject->generates) {
        produce_check_count(probe, experiment_count_of(subject->task), &started);
    }
    runner_free(probe);
    return (started.kind != OUTCOME_REFUSED && started.kind != OUTCOME_ABORTED) ||
           FAIL(error, "%s: %s", subject->label, started.reason.text);
}

static bool check_strategy(const experiment *self, const strategy *subject, errmsg *error) {
    geometry shape;
    bool ok = !subject->generates || (experiment_shape_of(subject->task, &shape, error) &&
                                      check_instance(self, subject, shape, error));
    bool seen[MAX_SIDE + 1][MAX_SIDE + 1] = {{false}};
    for (size_t i = 0; ok && !subject->generates && i < self->workload_count; i++) {
        shape = self->workloads[i]->data.shape;
        ok = seen[shape.box_width][shape.box_height] || check_instance(self, subject, shape, error);
        seen[shape.box_width][shape.box_height] = true;
    }
    return ok || section_blame(subject->section, error);
}

bool experiment_check_strategies(const experiment *self, errmsg *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < self->strategy_count; i++) {
        ok = check_strategy(self, self->strategies[i], error);
    }
    return ok;
}

trial *experiment_trial(const experiment *self, const strategy *subject, workload *puzzles) {
    if (puzzles) {
        return trial_for_solver(subject, puzzles, self->rerun);
    }
    const settings run = plan_settings(self->plan, subject->task);
    geometry shape;
    errmsg unused;
    experiment_shape_of(subject->task, &shape, &unused);
    return trial_for_generator(subject, shape, experiment_count_of(subject->task), &run,
                               self->rerun);
}

bool experiment_checkpoint(experiment *self, errmsg *error) {
    self->result.wall_ns = clock_now() - self->started_at;
    return !self->checkpoint || self->checkpoint(self, error);
}
