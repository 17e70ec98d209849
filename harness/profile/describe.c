#include "profile/describe.h"

enum { MOST_FUNCTIONS = 200, MOST_LINES = 100 };

static int dearest_first(const void *left, const void *right) {
    const sampled_time *one = &((const function_time *)left)->times[VERSION_NEW];
    const sampled_time *other = &((const function_time *)right)->times[VERSION_NEW];
    const int order = COMPARE(other->own_ns, one->own_ns);
    return order ? order : COMPARE(other->total_ns, one->total_ns);
}

void describe_profile(const timed_profile *timed, result_entry *entry) {
    AUTO(call_tree) tree = {0};
    call_tree_add(&tree, VERSION_NEW, timed, DETAIL_INLINED);
    call_tree_flame(&tree, false, &entry->flame, &entry->frame_count);
    size_t count = 0;
    AUTO_FREE function_time *functions = call_tree_functions(&tree, &count);
    if (functions) {
        qsort(functions, count, sizeof *functions, dearest_first);
    }
    for (EACH(one, functions, LESSER(count, MOST_FUNCTIONS))) {
        const sampled_time *time = &one->times[VERSION_NEW];
        *APPEND(entry->functions, entry->function_count) =
            (result_function){mem_text(one->name), time->own_ns, time->total_ns};
    }
    AUTO_FREE line_weight *lines = profile_lines(timed->samples, DETAIL_INLINED, &count);
    for (EACH(one, lines, LESSER(count, MOST_LINES))) {
        *APPEND(entry->lines, entry->line_count) =
            (result_line){mem_text(one->frame.file), one->frame.line, mem_text(one->frame.function),
                          one->weight * timed_profile_ns_per_weight(timed)};
    }
}
