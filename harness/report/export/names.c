/* Other tools know an entry by one name, which must be unique. */
#include "base/text.h"
#include "report/export/export.h"

#include <string.h>

void export_add_unique(strings *taken, const char *name) {
    AUTO_FREE char *clean = text_clean(name);
    char *unique = mem_text(clean);
    for (size_t number = 2; strings_contain(taken, unique);
         number = GREATER(number + 1, taken->count)) {
        free(unique);
        unique = mem_format("%s #%zu", clean, number);
    }
    strings_adopt(taken, unique);
}

static bool shares_label_with_new_side(const result_set *result, size_t index) {
    const result_entry *entry = &result->entries[index];
    return entry->side && strcmp(entry->side, "old") == 0 && index + 1 < result->entry_count &&
           strcmp(entry->strategy, entry[1].strategy) == 0;
}

strings export_entry_names(const result_set *result) {
    strings names = {0};
    for (size_t i = 0; i < result->entry_count; i++) {
        const result_entry *entry = &result->entries[i];
        AUTO_FREE char *name = mem_format(
            "%s%s%s%s", entry->strategy, shares_label_with_new_side(result, i) ? " (old)" : "",
            entry->dataset ? "/" : "", entry->dataset ? entry->dataset : "");
        export_add_unique(&names, name);
    }
    return names;
}

char *export_warnings(const result_set *result) {
    AUTO(buffer) all = {0};
    for (EACH(sentence, result->warnings.items, result->warnings.count)) {
        buffer_join(&all, " ", *sentence);
    }
    return text_clean(buffer_string(&all));
}
