#include "measure/experiment.h"

#include "config/keys.h"
#include "measure/jobs.h"
#include "os/machine.h"

#include <fnmatch.h>
#include <string.h>
#include <time.h>

#ifdef __clang__
#define COMPILER __VERSION__
#else
#define COMPILER "gcc " __VERSION__
#endif

void experiment_begin(experiment *self, const char *command) {
    char started[32] = "";
    struct tm now;
    strftime(started, sizeof started, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&(time_t){time(NULL)}, &now));
    const settings *run = &self->plan->run.settings;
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
}

void experiment_free(experiment *self) {
    for (size_t i = 0; i < self->strategy_count; i++) {
        free(self->strategies[i]->samples);
        strategy_free(self->strategies[i]);
    }
    for (size_t i = 0; i < self->workload_count; i++) {
        workload_free(self->workloads[i]);
    }
    jobs_free(self);
    free(self->participants);
    free(self->strategies);
    free(self->workloads);
    result_free(&self->result);
}

static bool matches(const char *glob, const char *name) {
    return name && (strcmp(glob, name) == 0 || fnmatch(glob, name, 0) == 0);
}

static bool selects_label(const experiment *self, const char *strategy_label,
                          const char *dataset_label) {
    AUTO_FREE char *both =
        dataset_label ? mem_format("%s/%s", strategy_label, dataset_label) : NULL;
    return !self->only.count ||
           FIND(glob, self->only.items, self->only.count,
                matches(*glob, strategy_label) || matches(*glob, dataset_label) ||
                    (strchr(*glob, '/') && matches(*glob, both)));
}

/* The label of a sweep selects all its combinations. */
bool experiment_selects(const experiment *self, const char *strategy_label,
                        const char *dataset_label) {
    const section *part =
        self->only.count ? plan_find(self->plan, dataset_label ? SECTION_SOLVER : SECTION_GENERATOR,
                                     strategy_label)
                         : NULL;
    return selects_label(self, strategy_label, dataset_label) ||
           (part && part->sweep && selects_label(self, part->sweep, dataset_label));
}

bool experiment_needs(const experiment *self, const section *part) {
    if (part->kind != SECTION_SOLVER) {
        return part->kind == SECTION_GENERATOR && experiment_selects(self, part->label, NULL);
    }
    return FIND(other, self->plan->sections, self->plan->section_count,
                (*other)->kind == SECTION_DATASET &&
                    experiment_selects(self, part->label, (*other)->label));
}

bool experiment_check_plan(const experiment *self, errmsg *error) {
    const plan *config = self->plan;
    const size_t solvers = plan_count(config, SECTION_SOLVER);
    const bool any =
        FIND(part, config->sections, config->section_count, experiment_needs(self, *part));
    if (solvers && !plan_count(config, SECTION_DATASET)) {
        return FAIL(error, "%s: its solvers need a [dataset LABEL] section", config->path);
    }
    if (!solvers && !plan_count(config, SECTION_GENERATOR)) {
        return FAIL(error, "%s: nothing to run; add a [solver LABEL] or a [generator LABEL]",
                    config->path);
    }
    return any || FAIL(error, "--only %s matches no strategy, dataset or strategy/dataset of %s",
                       self->only.items[0], config->path);
}

void experiment_seal(experiment *self) {
    AUTO(buffer) text = {0};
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
}

void experiment_adopt(experiment *self, strategy *opened, const char *side) {
    const section *part = opened->section;
    *APPEND(self->strategies, self->strategy_count) = opened;
    opened->samples = mem_alloc(1, sizeof *opened->samples);
    result_strategy *described = APPEND(self->result.strategies, self->result.strategy_count);
    *described = (result_strategy){.kind = opened->generates ? KIND_GENERATOR : KIND_SOLVER,
                                   .label = mem_text(opened->label),
                                   .flags = part->flags,
                                   .persistent = part->persistent,
                                   .pencilmarks = part->pencilmarks,
                                   .counts_only = !part->solutions,
                                   .cores = part->cores,
                                   .sha256 = mem_text(opened->sha256.hex)};
    mem_replace(&described->side, side);
    mem_replace(&described->plugin, opened->plugin_name);
    mem_replace(&described->command, part->command);
    mem_replace(&described->layout, part->layout);
    mem_replace(&described->output, part->output);
    mem_replace(&described->function, part->function);
    mem_replace(&described->compiler, opened->library.compiler);
    for (uint32_t i = 0; i < opened->options.option_count; i++) {
        *APPEND(described->options, described->option_count) = (named_text){
            mem_text(opened->info.options[i].name), mem_text(opened->options.option_texts[i])};
    }
}

static strategy *open_side(experiment *self, const section *part, bool any_kind, const char *side,
                           errmsg *error) {
    strategy *opened = strategy_open_on(self->backend ? self->backend : strategy_backend(part),
                                        part, &self->plan->run.settings, any_kind, error);
    if (opened) {
        experiment_adopt(self, opened, side);
    }
    return opened;
}

bool experiment_enter(experiment *self, const section *old, const section *newer, bool any_kind,
                      errmsg *error) {
    strategy *before = old ? open_side(self, old, any_kind, "old", error) : NULL;
    strategy *after =
        before || !old ? open_side(self, newer, any_kind, old ? "new" : NULL, error) : NULL;
    if (!after) {
        return false;
    }
    *APPEND(self->participants, self->participant_count) = (participant){{before, after}};
    if (!before) {
        return true;
    }
    if (before->broken || after->broken) { /* It could not say which kind it is. */
        before->generates = after->generates = (before->broken ? after : before)->generates;
    }
    const bool only_old_has_task = !newer->count && !newer->box && (old->count || old->box);
    before->task = after->task = any_kind && only_old_has_task ? old : newer;
    return before->generates == after->generates ||
           FAIL(error, "%s is a solver and %s a generator; compare two of a kind",
                (before->generates ? after : before)->label,
                (before->generates ? before : after)->label);
}

static strategy *owned(experiment *self, const strategy *side) {
    strategy *const *found = FIND(one, self->strategies, self->strategy_count, *one == side);
    return found ? *found : NULL;
}

static void relink(experiment *self, strategy *one) {
    if (FIND(task, self->jobs, self->job_count,
             task->sides[OLD].strategy == one || task->sides[NEW].strategy == one)) {
        self->watcher.strategy = "relinking";
        progress_show(&self->watcher, 0);
        strategy_relink(one, &self->plan->run.settings);
    }
}

/* One fixed layout differs from the mean of many even if the code is the same. So either both sides
 * of a comparison are relinked, or neither is. */
void experiment_relink(experiment *self) {
    for (EACH(who, self->participants, self->participant_count)) {
        strategy *old = owned(self, who->sides[OLD]);
        if (old) {
            relink(self, old);
        }
        if (!old || old->code_layouts > 1) {
            relink(self, owned(self, who->sides[NEW]));
        }
        if (old && who->sides[NEW]->code_layouts == 1) {
            strategy_drop_layouts(old);
        }
    }
    self->watcher.strategy = NULL;
}

bool experiment_shape_of(const section *part, geometry *shape, errmsg *error) {
    *shape = geometry_of(3, 3);
    return !part->box || geometry_parse(part->box, shape, error);
}

uint32_t experiment_count_of(const section *part) {
    return part->count ? (uint32_t)part->count : PLAN_USUAL_COUNT;
}
