#include "result/result.h"

#include "base/text.h"
#include "result/fields.h"

#include <string.h>

result_entry result_entry_new(const char *strategy, const char *dataset) {
    return (result_entry){
        .kind = dataset ? KIND_SOLVER : KIND_GENERATOR,
        .strategy = mem_text(strategy),
        .dataset = dataset ? mem_text(dataset) : NULL,
        .ns_per_item = NO_INTERVAL,
        .cpu_ns_per_item = NAN,
        .startup_ns = NAN,
        .setup_ns = NAN,
        .ratio_to_fastest = NAN,
        .unique_share = NAN,
    };
}

void result_entry_free(result_entry *entry) {
    record_free(&entry_record, entry);
}

void result_failure_free(result_failure *failure) {
    record_free(&failure_record, failure);
}

void result_withdraw_verdict(result_comparison *comparison, const char *note) {
    result_comparison before = *comparison;
    *comparison = (result_comparison){
        .old_label = mem_text(before.old_label),
        .new_label = mem_text(before.new_label),
        .dataset = before.dataset ? mem_text(before.dataset) : NULL,
        .verdict = VERDICT_INCONCLUSIVE,
        .ratio = NO_INTERVAL,
        .confidence = before.confidence,
        .note = mem_text(note),
        .pairs = before.pairs,
        .code_layouts = before.code_layouts,
        .detectable = NAN,
    };
    result_comparison_free(&before);
}

void result_comparison_free(result_comparison *comparison) {
    record_free(&comparison_record, comparison);
}

void result_free(result_set *self) {
    record_free(&result_record, self);
}

void result_warn(result_set *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    AUTO_FREE char *sentence = mem_vformat(format, arguments);
    va_end(arguments);
    AUTO_FREE char *clean = text_clean(sentence); /* as it will be when it is read back */
    strings_add_once(&self->warnings, clean);
}

char *result_comparison_name(const result_comparison *comparison) {
    return comparison->dataset ? mem_format("%s on %s", comparison->new_label, comparison->dataset)
                               : mem_text(comparison->new_label);
}

const char *result_file_hash(const result_strategy *strategy, const char *path) {
    const named_text *found =
        FIND(file, strategy->files, strategy->file_count, text_same(file->name, path));
    return found ? found->text : NULL;
}

bool result_entry_is_of(const result_entry *entry, const char *dataset) {
    return text_same(entry->dataset, dataset);
}

const char *result_parameter(const result_entry *entry, const char *key) {
    const named_text *found =
        FIND(one, entry->parameters, entry->parameter_count, text_same(one->name, key));
    return found ? found->text : NULL;
}

double result_counter(const result_entry *entry, const char *name) {
    const named_number *found =
        FIND(counter, entry->counters, entry->counter_count, strcmp(counter->name, name) == 0);
    return found ? found->number : NAN;
}

const result_failure *result_first_failure(const result_entry *entry, entry_status kind) {
    return FIND(failure, entry->failures, entry->failure_count, failure->kind == kind);
}

const result_dataset *result_find_dataset(const result_set *self, const char *label) {
    return FIND(set, self->datasets, self->dataset_count, text_same(set->label, label));
}

bool result_has_several_hosts(const result_set *self) {
    return FIND(entry, self->entries, self->entry_count, entry->host != NULL);
}

uint64_t result_fault_count(const result_entry *entry, entry_status kind) {
    return kind == STATUS_WRONG     ? entry->wrong
           : kind == STATUS_CRASHED ? entry->crashed
                                    : entry->timed_out;
}

uint64_t result_count_fault(result_entry *entry, entry_status kind) {
    entry->wrong += kind == STATUS_WRONG;
    entry->crashed += kind == STATUS_CRASHED;
    entry->timed_out += kind < STATUS_CRASHED;
    entry->status = GREATER(entry->status, kind);
    return result_fault_count(entry, kind);
}

/* Searches all entries, from `start` to the end and then from the beginning. */
static const result_entry *find_from(const result_set *self, size_t start, const char *strategy,
                                     const char *dataset, const char *side) {
    for (size_t i = 0; i < self->entry_count; i++) {
        const result_entry *entry = &self->entries[(start + i) % self->entry_count];
        if (text_same(entry->strategy, strategy) && text_same(entry->dataset, dataset) &&
            text_same(entry->side, side)) {
            return entry;
        }
    }
    return NULL;
}

const result_entry *result_find(const result_set *self, const char *strategy, const char *dataset,
                                const char *side) {
    return find_from(self, 0, strategy, dataset, side);
}

/* Each comparison adds two entries, so its index tells where its sides most likely are. */
const result_entry *result_side(const result_set *self, const result_comparison *comparison,
                                bool is_new) {
    return find_from(self, 2 * (size_t)(comparison - self->comparisons),
                     is_new ? comparison->new_label : comparison->old_label, comparison->dataset,
                     is_new ? "new" : "old");
}
