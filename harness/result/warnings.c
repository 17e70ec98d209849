#include "result/warnings.h"

#include "base/text.h"
#include "result/passing.h"

static bool old_was(const result_set *result, const result_comparison *one, entry_status status) {
    const result_entry *old = result_side(result, one, false);
    return old && old->status == status && !passing_entry_fails(result, old);
}

static bool old_was_wrong(const result_set *result, const result_comparison *one) {
    return old_was(result, one, STATUS_WRONG);
}

static bool old_crashed(const result_set *result, const result_comparison *one) {
    return old_was(result, one, STATUS_CRASHED);
}

static const struct {
    bool (*applies)(const result_set *result, const result_comparison *one);
    const char *before; /* the names of the comparisons */
    const char *after;
} kinds[] = {
    {old_was_wrong, "The old version of ", " was wrong, so no speed was compared there."},
    {old_crashed, "The old version of ", " crashed, so no speed was compared there."},
    {passing_is_partial, "The budget covered only some of the puzzles for ",
     ", and a change on the others would not show. Set complete = yes, or raise --time."},
};

static strings derive(const result_set *result) {
    strings sentences = {0};
    for (EACH(kind, kinds, COUNT_OF(kinds))) {
        AUTO(strings) names = {0};
        for (EACH(one, result->comparisons, result->comparison_count)) {
            if (kind->applies(result, one)) {
                strings_adopt(&names, result_comparison_name(one));
            }
        }
        if (names.count) {
            AUTO_FREE char *list = text_list(&names);
            strings_adopt(&sentences, mem_format("%s%s%s", kind->before, list, kind->after));
        }
    }
    return sentences;
}

void warnings_add_derived(result_set *result) {
    AUTO(strings) derived = derive(result);
    strings_add_all(&result->warnings, &derived);
}

void warnings_remove_derived(result_set *result) {
    AUTO(strings) derived = derive(result);
    AUTO(strings) all = result->warnings;
    result->warnings = (strings){0};
    for (EACH(sentence, all.items, all.count)) {
        if (!strings_contain(&derived, *sentence)) {
            strings_add(&result->warnings, *sentence);
        }
    }
}
