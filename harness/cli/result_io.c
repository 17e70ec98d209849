#include "cli/result_io.h"

#include "cli/console.h"
#include "result/load.h"

#include <string.h>

bool result_io_load(saved_results *self, const strings *paths, errmsg *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < paths->count; i++) {
        ok = result_load(APPEND(self->items, self->count), paths->items[i], error);
    }
    return ok;
}

static bool is_earlier(const result_set *one, const result_set *other) {
    return one->started && other->started && strcmp(one->started, other->started) < 0;
}

/* An insertion sort, since results of the same second keep the order that they were given in. */
void result_io_sort_by_time(saved_results *self) {
    for (size_t i = 1; i < self->count; i++) {
        const result_set next = self->items[i];
        size_t place = i;
        for (; place > 0 && is_earlier(&next, &self->items[place - 1]); place--) {
            self->items[place] = self->items[place - 1];
        }
        self->items[place] = next;
    }
}

void saved_results_free(saved_results *self) {
    for (size_t i = 0; i < self->count; i++) {
        result_free(&self->items[i]);
    }
    free(self->items);
}

const report_format *result_io_format(const arguments *args, errmsg *error) {
    const char *name = args_value(args, OPTION_FORMAT);
    const report_format *format = report_find(name ? name : "text", error);
    if (!format) {
        error_prefix(error, "--format");
    }
    return format;
}

/* --strict lets such a comparison pass, since no time budget would make it conclusive. */
static bool is_unsupported(const result_set *result, const result_comparison *one) {
    const result_entry *old = result_side(result, one, false);
    return old && old->status == STATUS_UNSUPPORTED;
}

static int exit_code_of(const result_set *result, bool strict) {
    int code = result->vanished.count ? EXIT_SLOWER : EXIT_FINE;
    for (EACH(one, result->comparisons, result->comparison_count)) {
        if (one->verdict == VERDICT_SLOWER) {
            code = exit_worse(code, EXIT_SLOWER);
        } else if (one->verdict == VERDICT_INCONCLUSIVE && strict && !is_unsupported(result, one)) {
            code = exit_worse(code, EXIT_INCONCLUSIVE);
        }
    }
    const bool failed =
        FIND(entry, result->entries, result->entry_count, result_entry_failed(entry));
    return failed ? EXIT_WRONG : code;
}

/* Saves first, so that a closed pipe loses nothing, and prints even if the saving failed. */
int result_io_deliver(const result_set *result, out_folder *folder, const report_format *format,
                      const arguments *args) {
    errmsg error;
    AUTO_FREE char *saved = out_folder_save(folder, result, &error);
    buffer text = {0};
    format->write(&(report_input){result, 1, console_has_colour()}, &text);
    int code =
        exit_worse(exit_code_of(result, args_value(args, OPTION_STRICT)), console_print(&text));
    if (!saved) {
        code = exit_worse(code, console_fail(&error));
    } else if (!args_value(args, OPTION_QUIET)) {
        console_note("saved %s", saved);
    }
    return code;
}
