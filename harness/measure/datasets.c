#include "measure/datasets.h"

#include "base/path.h"
#include "config/keys.h"
#include "exec/backend/pencilmarks.h"
#include "os/clock.h"
#include "os/machine.h"
#include "stream/generating.h"

#include <string.h>

#define LEAST_TIMEOUT_NS (30 * SECOND) /* for one call of a generator that makes a dataset */

static bool keep_boards(void *data, const uint8_t *boards, uint32_t count, errmsg *error) {
    return dataset_append(data, boards, count, error);
}

/* The dataset's generator is a section of the config or a plugin, with the dataset's options. */
static section *generator_of(plan *scratch, const plan *config, const section *part,
                             errmsg *error) {
    const section *named = plan_find(config, SECTION_GENERATOR, part->generator);
    section *maker = named ? plan_copy(scratch, named, named->label)
                           : plan_add(scratch, SECTION_GENERATOR, part->generator, part->folder);
    mem_replace(&maker->origin, NULL);
    mem_replace(&maker->box, part->box ? part->box : maker->box);
    for (size_t i = 0; i < part->option_count; i++) {
        AUTO_FREE char *key = mem_format("option.%s", part->options[i].key);
        keys_set(maker, key, part->options[i].value, part->options[i].origin, error);
    }
    return maker;
}

static void note_broken_generator(experiment *self, const section *part, entry_status status,
                                  const char *reason) {
    result_entry *entry = APPEND(self->result.entries, self->result.entry_count);
    *entry = result_entry_new(part->generator, NULL);
    entry->items = experiment_count_of(part);
    fault_record(entry, (result_failure){.kind = status,
                                         .reason = mem_format("could not make the dataset %s: %s",
                                                              part->label, reason),
                                         .replay = mem_text(self->rerun)});
}

static bool generate_dataset(experiment *self, const section *part, dataset *data, errmsg *error) {
    AUTO(plan) scratch = {0};
    plan_init(&scratch);
    const section *maker = generator_of(&scratch, self->plan, part, error);
    generating order = {.settings = plan_settings(self->plan, part),
                        .workers = machine_cores(),
                        .count = experiment_count_of(part),
                        .context = data,
                        .deliver = keep_boards};
    order.settings.timeout_ns = GREATER(order.settings.timeout_ns, LEAST_TIMEOUT_NS);
    AUTO_STRATEGY *generator = strategy_open(maker, &self->plan->run.settings, false, error);
    bool ok = generator && experiment_shape_of(maker, &data->shape, error);
    if (ok) {
        data->shape = strategy_shape(generator, data->shape);
        ok = dataset_reserve(data, (uint32_t)order.count, error);
    }
    if (ok) {
        outcome made;
        order.generator = generator;
        order.shape = data->shape;
        const bool wrong = generating_run(&order, &made) == FAULT_WRONG_ANSWER;
        if (outcome_is_lost(&made)) {
            note_broken_generator(self, part, wrong ? STATUS_WRONG : STATUS_CRASHED,
                                  made.reason.text);
            dataset_free(data);
        } else if (made.kind != OUTCOME_DONE) {
            ok = FAIL(error, "%s: %s", part->generator, made.reason.text);
        }
    }
    return ok;
}

typedef struct reading {
    experiment *work;
    uint64_t count; /* of puzzles skipped */
} reading;

static void count_skipped(void *context, const char *message) {
    reading *self = context;
    self->count++;
    self->work->skipped(NULL, message);
}

static void note_warning(void *context, const char *message) {
    const reading *self = context;
    result_warn(&self->work->result, "%s.", message);
}

static bool read_dataset(experiment *self, const section *part, dataset *data, errmsg *error) {
    const bool piped = strcmp(part->file, "-") == 0;
    AUTO_FREE char *path = piped ? mem_text("-") : path_join(part->folder, part->file);
    const bool skips = plan_settings(self->plan, part).skip_invalid;
    reading skipped = {.work = self};
    const read_options options = {.box = part->box,
                                  .layout = part->layout,
                                  .skip = skips ? count_skipped : NULL,
                                  .warn = note_warning,
                                  .context = &skipped,
                                  .takes_pencilmarks = true};
    const bool ok = dataset_load(data, path, &options, error);
    if (skipped.count) {
        result_warn(&self->result, "The dataset %s lacks %ju invalid %s skipped.", part->label,
                    (uintmax_t)skipped.count,
                    skipped.count == 1 ? "puzzle, which was" : "puzzles, which were");
    }
    return ok;
}

static void vouch(experiment *self, workload *puzzles) {
    for (EACH(known, puzzles->key.known, puzzles->key.count)) {
        *known = (known_count){.solutions = 1, .exact = true, .vouched = true};
    }
    if (puzzles->settings.limit > 1) {
        result_warn(
            &self->result,
            "The counts on %s were checked against known = unique, which is the user's word "
            "and not the reference solver's.",
            puzzles->label);
    }
}

bool datasets_load(experiment *self, const section *part, uint64_t number, errmsg *error) {
    dataset data = {0};
    self->watcher.dataset = part->label;
    progress_show(&self->watcher, 0);
    if (!(part->file ? read_dataset(self, part, &data, error)
                     : generate_dataset(self, part, &data, error))) {
        dataset_free(&data);
        return section_blame(part, error);
    }
    if (data.count == 0) {
        return true;
    }
    const settings run = plan_settings(self->plan, part);
    *APPEND(self->result.datasets, self->result.dataset_count) = (result_dataset){
        .label = mem_text(part->label),
        .number = number,
        .source = part->file ? mem_text(part->file)
                             : mem_format("%s, seed %ju", part->generator, (uintmax_t)run.seed),
        .sha256 = mem_text(dataset_digest(&data).hex),
        .box = mem_format("%ux%u", data.shape.box_width, data.shape.box_height),
        .side = data.shape.side,
        .pencilmarks = data.shape.pencilmarks,
        .known = part->known ? mem_text("unique") : NULL,
        .items = data.count,
        .limit = run.limit,
        .timeout_ns = run.timeout_ns,
        .scramble = run.scramble,
    };
    *APPEND(self->workloads, self->workload_count) = workload_new(part->label, data, &run);
    if (part->known) {
        vouch(self, self->workloads[self->workload_count - 1]);
    }
    return true;
}
