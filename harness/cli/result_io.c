#include "cli/result_io.h"

#include "cli/console.h"
#include "report/range_table.h"
#include "result/load.h"
#include "result/passing.h"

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

/* A step is what a history is there to show, so it fails nothing. */
static int exit_code_of_history(const result_set *result) {
    const result_range *range = &result->range;
    if (FIND(one, range->readings, range->reading_count,
             reading_failed(one->state) || one->old_failed)) {
        return EXIT_WRONG;
    }
    if (!result->entry_count) {
        return EXIT_ERROR;
    }
    const bool is_open = FIND(step, range->readings, range->reading_count,
                              step->purpose == READING_STEP && step->repeat &&
                                  range_step_is_open(step, result->settings.threshold));
    return passing_fails_strict(result) || (result->strict && is_open) ? EXIT_INCONCLUSIVE
                                                                       : EXIT_FINE;
}

static int exit_code_of(const result_set *result) {
    if (range_is_history(result)) {
        return exit_code_of_history(result);
    }
    if (FIND(entry, result->entries, result->entry_count, passing_entry_fails(result, entry))) {
        return EXIT_WRONG;
    }
    if (result->vanished.count ||
        FIND(one, result->comparisons, result->comparison_count, one->verdict == VERDICT_SLOWER)) {
        return EXIT_SLOWER;
    }
    return passing_fails_strict(result) ? EXIT_INCONCLUSIVE : EXIT_FINE;
}

int result_io_print(const result_set *results, size_t count, const report_format *format) {
    buffer text = {0};
    format->write(&(report_input){results, count, console_has_colour()}, &text);
    const int code = console_print(&text);
    for (EACH(result, results, format->hides_warnings ? count : 0)) {
        for (EACH(sentence, result->warnings.items, result->warnings.count)) {
            console_note("warning: %s", *sentence);
        }
    }
    return code;
}

/* Saves first, so that a closed pipe loses nothing, and prints even if the saving failed. */
int result_io_deliver(const result_set *result, out_folder *folder, const report_format *format,
                      const arguments *args) {
    errmsg error;
    AUTO_FREE char *saved = out_folder_save(folder, result, &error);
    int code = exit_worse(exit_code_of(result), result_io_print(result, 1, format));
    if (!saved) {
        code = exit_worse(code, console_fail(&error));
    } else if (!args_value(args, OPTION_QUIET)) {
        console_note("saved %s", saved);
    }
    return code;
}
