/* Putting the figures of a trial into its entry. */
#include "measure/trial/trial.h"

#include "check/claims.h"

#define ALPHA 0.05

static void describe_boards(const checker *maker, result_entry *entry) {
    const sbench_instance *claims = &maker->instance->declared;
    buffer text = {0};
    claims_describe(claims, &text);
    entry->claims = buffer_take(&text);
    entry->covered = maker->made.boards.count;
    entry->min_clues = maker->made.min_clues;
    entry->max_clues = maker->made.max_clues;
    if (!(claims->claims & SBENCH_CLAIM_FULL)) {
        entry->unique_share = (double)maker->made.unique / (double)maker->made.boards.count;
    }
}

static void describe_times(const trial *self, const fraction *rounds, size_t round_count) {
    result_entry *entry = self->setup.entry;
    const plugin_info *info = &self->setup.strategy->info;
    const double counted = (double)self->counted_items;
    for (uint32_t i = 0; i < info->counter_count && self->counted_items; i++) {
        *APPEND(entry->counters, entry->counter_count) =
            (named_number){mem_text(info->counters[i]), (double)self->counters[i] / counted};
    }
    for (size_t i = 0; i < round_count; i++) {
        *APPEND(entry->rounds, entry->round_count) = rounds[i].above / rounds[i].below;
    }
    entry->timed_items = self->timed_items;
    entry->measured_ns = self->measured_ns;
    entry->ns_per_item = interval_of_ratio(rounds, round_count, ALPHA);
    entry->cpu_ns_per_item = self->counted_items ? (double)self->cpu_ns / counted : NAN;
    entry->startup_ns =
        interval_quantile(self->checker->startups, self->checker->startup_count, 0.5);
    entry->setup_ns = interval_quantile(self->warm_up.setups, self->warm_up.setup_count, 0.5);
    entry->run_items = self->run_length.least;
    fault_withdraw_time(entry);
    entry->cold = self->warm_budget_ns && interval_exists(entry->ns_per_item);
}

void trial_finish(trial *self, const fraction *rounds, size_t round_count) {
    result_entry *entry = self->setup.entry;
    checker *subject = self->checker;
    if (subject->end.kind == OUTCOME_UNSUPPORTED && !trial_has_faults(self)) {
        entry->status = STATUS_UNSUPPORTED;
        mem_replace(&entry->note, subject->end.reason.text);
    }
    entry->counts_only = !self->setup.strategy->section->solutions;
    entry->items = self->setup.items;
    entry->covered = self->covered;
    entry->checked = self->verified + entry->wrong;
    entry->peak_memory = checker_peak_memory(subject);
    mem_replace(&entry->variant, subject->instance->variant[0] ? subject->instance->variant : NULL);
    if (subject->made.boards.count) {
        describe_boards(subject, entry);
    }
    describe_times(self, rounds, round_count);
}

/* The first seconds of a runtime say little of how long it will go on compiling. */
static uint64_t seconds_to_try(const trial *self) {
    const bool starts_again = self->setup.strategy->traits.has_startup;
    const uint64_t wanted_ns = GREATER(self->warm_budget_ns, 2 * self->budget_ns);
    uint64_t seconds = starts_again ? 10 : 2;
    for (int i = starts_again ? 0 : 1; seconds * SECOND < wanted_ns; i++) { /* 1, 2, 5, 10 */
        seconds = i % 3 == 1 ? seconds / 2 * 5 : seconds * 2;
    }
    return seconds;
}

static char *words_for_cold(const trial *self) {
    AUTO_FREE char *name = trial_name(self);
    buffer text = {0};
    const char *side = self->setup.entry->side;
    buffer_format(&text, "The time of %s%s%s%s is cold: it was still falling ", name,
                  side ? " (" : "", side ? side : "", side ? ")" : "");
    if (self->warm_budget_ns == TRIAL_NO_BUDGET) {
        buffer_text(&text, "in the longest run that sbench makes. Try persistent = yes.");
    } else {
        buffer_format(&text, "when the budget ended. Try --time %jus%s.",
                      (uintmax_t)seconds_to_try(self),
                      self->setup.strategy->traits.has_startup ? ", or persistent = yes" : "");
    }
    return buffer_take(&text);
}

void trial_warn(const trial *self, strings *warnings) {
    const result_entry *entry = self->setup.entry;
    if (entry->cold) {
        strings_adopt(warnings, words_for_cold(self));
    }
    const double pass_ns = entry->ns_per_item.estimate * (double)entry->items;
    if (!self->setup.puzzles && entry->setup_ns > fmax(pass_ns, MILLISECOND)) {
        strings_adopt(
            warnings,
            mem_format("The set-up of %s takes longer than all its boards "
                       "together. If it makes them there, its time per board leaves that work out.",
                       entry->strategy));
    }
}
