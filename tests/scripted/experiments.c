#include "scripted/experiments.h"

#include "base/path.h"
#include "config/config.h"
#include "hunt/hunt.h"
#include "measure/jobs.h"
#include "result/ranking.h"

#define GRID "1234341221434321"

static void write_set(const char *path, const char *suffix) {
    buffer text = {0};
    for (size_t line = 1; line <= SET_SIZE; line++) {
        char puzzle[] = GRID;
        const size_t holes = line <= HARDEST_LINE ? line : 1 + line % 7;
        for (size_t i = 0; i < holes; i++) {
            puzzle[(line + 5 * i) % 16] = '.';
        }
        buffer_format(&text, "%s%s\n", puzzle, suffix);
    }
    write_file(path, "%s", text.data);
    buffer_free(&text);
}

static void make_plan(const scenario *self, plan *chosen) {
    const char *path = self->file_has_solutions ? "solved.txt" : "set.txt";
    if (!path_exists(path)) {
        write_set(path, self->file_has_solutions ? "," GRID : "");
    }
    buffer text = {0};
    buffer_format(&text, "[run]\n%s\n[dataset set]\nfile = %s\n", self->settings, path);
    for (size_t i = 0; i < MOST_SCRIPTS && self->machine.scripts[i].label; i++) {
        const char *label = self->machine.scripts[i].label;
        if (self->generators) {
            buffer_format(&text, "[generator %s]\nbox = %s\n", label,
                          self->many_grids ? "3x3\ncount = 200" : "2x2\ncount = 30");
        } else {
            buffer_format(&text, "[solver %s]\n", label);
        }
    }
    errmsg error;
    plan_init(chosen);
    cr_assert(config_parse(chosen, "scripted.ini", text.data, text.length, &error), "%s",
              error.text);
    buffer_free(&text);
}

static void count_checkpoint(experiment *work) {
    ((scenario *)work->context)->checkpoints++;
}

static result_set carry_out(scenario *self, bool compares) {
    plan chosen;
    make_plan(self, &chosen);
    experiment work = {.plan = &chosen,
                       .rerun = "again",
                       .context = self,
                       .checkpoint = count_checkpoint,
                       .backend = scripted_backend(&self->machine)};
    experiment_begin(&work, compares ? "compare" : "run");
    errmsg error;
    section **strategies = chosen.sections + 1;
    bool ok = !compares || experiment_enter(&work, strategies[0], strategies[1], false, &error);
    for (size_t i = 0; !compares && i + 1 < chosen.section_count; i++) {
        ok = ok && experiment_enter(&work, NULL, strategies[i], false, &error);
    }
    ok = ok && jobs_expand(&work, &error);
    for (size_t i = 0; ok && self->undecided && i < SET_SIZE; i++) {
        work.workloads[0]->key.known[i].undecided = true;
    }
    if (self->resumes) {
        *APPEND(work.result.entries, work.result.entry_count) = self->resumes->entries[0];
        self->resumes->entries[0] = (result_entry){0};
    }
    ok = ok && jobs_check_strategies(&work, &error) && jobs_run(&work, &error);
    cr_assert(ok, "%s", error.text);
    const result_set result = work.result;
    work.result = (result_set){0};
    experiment_free(&work);
    plan_free(&chosen);
    return result;
}

result_set scripted_run(scenario *self) {
    return carry_out(self, false);
}

result_set scripted_comparison(scenario *self) {
    return carry_out(self, true);
}

result_set scripted_hunt(scenario *self) {
    plan chosen;
    errmsg error;
    make_plan(self, &chosen);
    strategy *subject = strategy_open_on(scripted_backend(&self->machine), chosen.sections[1],
                                         &chosen.run.settings, false, &error);
    cr_assert(subject, "%s", error.text);
    hunt search = {.subject = subject,
                   .settings = chosen.run.settings,
                   .only = geometry_of(2, 2),
                   .rerun = "again"};
    cr_assert(hunt_run(&search, &error), "%s", error.text);
    const result_set result = search.result;
    search.result = (result_set){0};
    hunt_free(&search);
    strategy_free(subject);
    plan_free(&chosen);
    return result;
}

const result_entry *entry_named(const result_set *result, const char *label) {
    const result_entry *found = NULL;
    for (size_t i = 0; i < result->entry_count; i++) {
        found = strcmp(result->entries[i].strategy, label) == 0 ? &result->entries[i] : found;
    }
    cr_assert(found, "%s has no entry", label);
    return found;
}

bool has_warning(const result_set *result, const char *part) {
    return FIND(one, result->warnings.items, result->warnings.count, strstr(*one, part));
}

size_t rank_of(const result_set *result, const char *label) {
    ranking_list all = ranking_list_of(result);
    size_t rank = 0;
    for (size_t i = 0; all.count && i < all.items->count; i++) {
        const placing *place = &all.items->places[i];
        rank = place->entry == entry_named(result, label) ? place->rank : rank;
    }
    ranking_list_free(&all);
    return rank;
}
