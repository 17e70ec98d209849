#include "hunt/hunt.h"

#include "exec/backend/pencilmarks.h"

#include <string.h>
#include <strings.h>

#define CONTRACT "plugin contract"

/* Boxes, the usual board first. */
static const uint32_t boxes[][2] = {{3, 3}, {2, 2}, {3, 2}, {2, 3}, {4, 2}, {4, 3}, {4, 4}, {5, 5}};

result_entry *hunt_entry(hunt *self, const char *check) {
    result_set *all = &self->result;
    result_entry *entry = FIND(one, all->entries, all->entry_count, result_entry_is_of(one, check));
    if (!entry) {
        entry = APPEND(all->entries, all->entry_count);
        *entry = result_entry_new(self->subject->label, check);
    }
    return entry;
}

size_t hunt_failure_count(const hunt *self) {
    return SUM(entry, self->result.entries, self->result.entry_count, result_entry_failed(entry));
}

checker *hunt_checker(const hunt *self, geometry shape, const settings *run, uint32_t capacity) {
    return checker_new(
        &(checker_setup){self->subject, shape, *run, capacity, CHECK_TO_TEST, NULL, self->rerun});
}

bool hunt_can_go_on(const checker *subject, errmsg *error) {
    return !checker_aborted(subject) || FAIL(error, "%s", subject->end.reason.text);
}

void hunt_count_as_crash(result_entry *entry) {
    entry->timed_out--;
    fault_count(entry, STATUS_CRASHED);
}

void hunt_breach(const hunt *self, result_entry *entry, entry_status status, const char *reason) {
    fault_record(entry, (result_failure){.kind = status,
                                         .reason = mem_text(reason),
                                         .replay = mem_text(self->rerun)});
}

static bool is_name(const char *name) {
    return *name &&
           !name[strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")];
}

static void check_descriptor(hunt *self) {
    const plugin_info *info = &self->subject->info;
    errmsg why;
    if (!info->description[0] && !self->subject->section->function) {
        strings_add(&self->warnings, "it has no description for sbench list to show");
    }
    if (info->max_side && info->min_side > info->max_side) {
        hunt_breach(self, hunt_entry(self, CONTRACT), STATUS_WRONG,
                    "its min_side is above its max_side");
    }
    for (uint32_t i = 0; i < info->option_count; i++) {
        const option_info *option = &info->options[i];
        bool sound = is_name(option->name) && option->type >= SBENCH_OPTION_INT &&
                     option->type <= SBENCH_OPTION_TEXT;
        for (uint32_t k = 0; k < i; k++) {
            sound &= strcasecmp(option->name, info->options[k].name) != 0;
        }
        if (!sound) {
            error_set(&why,
                      "its option \"%s\" needs a known type, and a name of its own in letters, "
                      "digits and underscores",
                      option->name);
            hunt_breach(self, hunt_entry(self, CONTRACT), STATUS_WRONG, why.text);
        }
        if (!option->help[0]) {
            strings_adopt(&self->warnings, mem_format("its option %s has no help", option->name));
        }
    }
    hunt_entry(self, CONTRACT)->checked++;
}

/* Creates an instance, destroys it, and creates another. Returns how that ended. */
static outcome_kind try_shape(hunt *self, geometry shape, errmsg *error) {
    checker *probe = hunt_checker(self, shape, &self->settings, 1);
    result_entry *entry = probe->setup.entry = hunt_entry(self, CONTRACT);
    const size_t earlier = entry->failure_count;
    if (checker_start(probe)) {
        checker_replace_instance(probe);
        entry->checked += checker_start(probe);
    }
    const outcome_kind kind = probe->end.kind;
    *error = probe->end.reason;
    if (entry->failure_count > earlier) {
        error_prefix(&probe->end.reason, "for %ux%u boxes", shape.box_width, shape.box_height);
        mem_replace(&entry->failures[earlier].reason, probe->end.reason.text);
    }
    checker_free(probe);
    return kind;
}

/* A strategy without a descriptor cannot say which sizes it takes, so it gets one. */
static bool find_shapes(hunt *self, geometry *shapes, size_t *count, errmsg *error) {
    if (!self->subject->traits.has_descriptor) {
        shapes[(*count)++] = self->only.side ? self->only : geometry_of(3, 3);
        return true;
    }
    errmsg first = {""};
    const size_t most = self->only.side ? 1 : COUNT_OF(boxes);
    for (size_t i = 0; i < most && !hunt_entry(self, CONTRACT)->crashed; i++) {
        shapes[*count] = self->only.side ? self->only : geometry_of(boxes[i][0], boxes[i][1]);
        const outcome_kind kind = try_shape(self, shapes[*count], error);
        if (kind == OUTCOME_ABORTED) {
            return false;
        }
        first = i == 0 ? *error : first;
        *count += kind == OUTCOME_DONE;
    }
    return *count || hunt_failure_count(self) ||
           FAIL(error, "%s: %s", self->subject->label, first.text);
}

bool hunt_run(hunt *self, errmsg *error) {
    geometry shapes[COUNT_OF(boxes) + 1];
    size_t count = 0;
    if (self->subject->broken) {
        result_entry *entry = hunt_entry(self, CONTRACT);
        hunt_breach(self, entry, STATUS_CRASHED, self->subject->broken);
        entry->failures->backtrace = crash_backtrace(crash_log_last(self->subject->crashes));
        entry->failures->printed = crash_printed(crash_log_last(self->subject->crashes));
        return true;
    }
    if (self->subject->traits.has_descriptor) {
        check_descriptor(self);
    }
    if (!find_shapes(self, shapes, &count, error)) {
        return false;
    }
    if (count && shapes->side == 9 && !self->subject->generates &&
        strategy_takes_pencilmarks(self->subject)) {
        shapes[count++] = geometry_of_pencilmarks();
    }
    for (size_t i = 0; i < count; i++) {
        const geometry shape = strategy_shape(self->subject, shapes[i]);
        AUTO_FREE char *size = shape.pencilmarks ? mem_text("pencilmarks")
                                                 : mem_format("%u×%u", shape.side, shape.side);
        strings_add_once(&self->sizes, size);
    }
    return !count ||
           (self->subject->generates ? hunt_generator : hunt_solver)(self, shapes, count, error);
}

void hunt_free(hunt *self) {
    result_free(&self->result);
    strings_free(&self->sizes);
    strings_free(&self->warnings);
}
