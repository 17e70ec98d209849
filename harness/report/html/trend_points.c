/* A result is named by the commit of what it measured, which need not be the commit that was
 * checked out beside its config. */
#include "report/html/trend.h"

#include "base/digest.h"
#include "base/text.h"
#include "report/range_table.h"

static bool is_old(const char *side) {
    return text_same(side, "old");
}

bool trend_takes(const trend_points *self, const result_set *result, const result_entry *entry) {
    return is_old(entry->side) == self->of_old && !range_is_history(result);
}

/* One hash of all binaries of a side. */
static digest binaries_of(const result_set *result, bool of_old) {
    AUTO(buffer) hashes = {0};
    for (EACH(one, result->strategies, result->strategy_count)) {
        buffer_text(&hashes, is_old(one->side) == of_old && one->sha256 ? one->sha256 : "");
    }
    return digest_of(buffer_string(&hashes), hashes.length);
}

static bool have_same_binaries(const result_set *one, const result_set *other, bool of_old) {
    return text_same(binaries_of(one, of_old).hex, binaries_of(other, of_old).hex);
}

static bool only_old_varies(const report_input *input) {
    const result_set *first = input->results;
    return !FIND(result, first, input->count,
                 !result->against || !text_same(result->commit, first->commit) ||
                     !have_same_binaries(result, first, false)) &&
           FIND(result, first, input->count,
                !text_same(result->against, first->against) ||
                    !have_same_binaries(result, first, true));
}

/* By the commit of the strategy with this label, or with NULL by the result's own. */
static char *name_of(const trend_points *self, size_t index, const char *label) {
    const result_set *result = &self->input->results[index];
    const result_strategy *own =
        FIND(one, result->strategies, result->strategy_count,
             is_old(one->side) == self->of_old && one->commit && text_same(one->label, label));
    if (own) {
        return mem_format("%.7s%s", own->commit, own->dirty ? "+" : "");
    }
    return result->commit && !self->of_old
               ? mem_format("%.7s%s", result->commit, result->dirty ? "+" : "")
               : mem_format("#%zu", index + 1);
}

static size_t count_commits(const strings *names) {
    return SUM(name, names->items, names->count,
               **name != '#' && (name == names->items || !text_same(*name, name[-1])));
}

static void offer_names(trend_points *self, const char *label) {
    AUTO(strings) names = {0};
    for (size_t i = 0; i < self->input->count; i++) {
        strings_adopt(&names, name_of(self, i, label));
    }
    if (!self->names.count || count_commits(&names) > count_commits(&self->names)) {
        const strings beaten = self->names;
        self->names = names;
        names = beaten;
    }
}

/* One commit is not the source of several binaries, as when a plugin was swapped by hand. */
static void number_ambiguous_names(trend_points *self) {
    const result_set *results = self->input->results;
    AUTO(strings) ambiguous = {0};
    for (size_t i = 0; i < self->names.count; i++) {
        const size_t first = strings_find(&self->names, self->names.items[i]);
        if (!have_same_binaries(&results[first], &results[i], self->of_old)) {
            strings_add_once(&ambiguous, self->names.items[i]);
        }
    }
    for (size_t i = 0; i < self->names.count; i++) {
        if (strings_contain(&ambiguous, self->names.items[i])) {
            free(self->names.items[i]);
            self->names.items[i] = mem_format("#%zu", i + 1);
        }
    }
}

/* Of the config and the strategies, the one whose commit changes most often gives the names. */
trend_points trend_points_of(const report_input *input) {
    trend_points self = {.input = input, .of_old = only_old_varies(input)};
    const result_set *newest = &input->results[input->count - 1];
    offer_names(&self, NULL);
    for (EACH(one, newest->strategies, newest->strategy_count)) {
        if (one->commit) {
            offer_names(&self, one->label);
        }
    }
    number_ambiguous_names(&self);
    return self;
}

void trend_points_free(trend_points *self) {
    strings_free(&self->names);
}
