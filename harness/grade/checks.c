#include "grade/checks.h"

#include "base/parse.h"
#include "base/text.h"
#include "config/keys.h"
#include "exec/exercise/exercise.h"
#include "exec/exercise/submission.h"

#include <fnmatch.h>
#include <string.h>

static const char *const bad_arguments[][2] = {
    {"no_arguments", ""},
    {"no_count", "-c"},
    {"text_count", "-c abc"},
    {"negative_count", "-c -100"},
    {"repeated_flag", "-c -c 1"},
    {"unknown_flag", "-abc 1"},
    {"missing_file", "-s no-such-file.txt"},
};

static int by_grids(const void *left, const void *right) {
    return COMPARE(((const grade_check *)left)->grids, ((const grade_check *)right)->grids);
}

static bool list_sizes(grading *self, const char *sizes, errmsg *error) {
    AUTO(strings) numbers = text_split(sizes, ", ");
    if (!numbers.count || numbers.count > CHECKS_MOST_SIZES) {
        return FAIL(error, "give from 1 to %d numbers, as in 1,5,100", CHECKS_MOST_SIZES);
    }
    for (EACH(number, numbers.items, numbers.count)) {
        uint64_t grids = 0;
        if (**number == '0' && (*number)[1]) {
            return FAIL(error, "commas separate the sizes, so write 1000 and not 1,000");
        }
        if (!parse_unsigned(*number, 1, CHECKS_MOST_GRIDS, &grids, error)) {
            return false;
        }
        if (!FIND(check, self->checks, self->check_count, check->grids == grids)) {
            *APPEND(self->checks, self->check_count) =
                (grade_check){mem_format("create_%ju", (uintmax_t)grids), CHECK_CREATE,
                              mem_format("-c %ju", (uintmax_t)grids), (uint32_t)grids};
        }
    }
    qsort(self->checks, self->check_count, sizeof *self->checks, by_grids);
    return true;
}

bool checks_list(grading *self, const char *sizes, errmsg *error) {
    if (!list_sizes(self, sizes, error)) {
        return FAIL_WITHIN(error, "--sizes");
    }
    *APPEND(self->checks, self->check_count) =
        (grade_check){mem_text("solve"), CHECK_SOLVE, mem_text("-s " EXERCISE_INPUT), 0};
    for (EACH(bad, bad_arguments, COUNT_OF(bad_arguments))) {
        *APPEND(self->checks, self->check_count) =
            (grade_check){mem_text((*bad)[0]), CHECK_BAD_ARGUMENTS, mem_text((*bad)[1]), 0};
    }
    return true;
}

static char *label_of(const student *who, const grade_check *check) {
    AUTO_FREE char *name = text_clean(who->file_name); /* as it will be when it is read back */
    return mem_format("%s/%s", name, check->name);
}

static bool matches(const char *glob, const char *name) {
    return strcmp(glob, name) == 0 || fnmatch(glob, name, FNM_PATHNAME) == 0;
}

bool checks_select(const grading *self, const student *who, const grade_check *check) {
    AUTO_FREE char *label = label_of(who, check);
    return !self->only.count ||
           FIND(glob, self->only.items, self->only.count,
                matches(*glob, who->name) || matches(*glob, check->name) || matches(*glob, label));
}

static void set_number(section *part, const char *key, uint64_t number) {
    AUTO_FREE char *value = mem_format("%ju", (uintmax_t)number);
    keys_set(part, key, value, key, IGNORE_ERROR);
}

static void set_switch(section *part, const char *key, bool on) {
    keys_set(part, key, on ? "yes" : "no", key, IGNORE_ERROR);
}

/* -c 1 finds no old output, so that a program which needs one fails too. */
const section *checks_add_section(const grading *self, const student *who, const grade_check *check,
                                  plan *to) {
    const bool solves = check->kind == CHECK_SOLVE;
    AUTO_FREE char *label = label_of(who, check);
    section *part = plan_add(to, solves ? SECTION_SOLVER : SECTION_GENERATOR, label, who->folder);
    part->command = mem_text(solves ? "-s {in}" : check->arguments);
    if (!solves) {
        set_number(part, "count", GREATER(check->grids, 1));
    }
    set_number(part, "option.first", who->first);
    set_switch(part, "option.old_output", solves || check->grids > 1);
    set_switch(part, "option.final_newline", self->final_newline);
    set_switch(part, "option.bad_arguments", check->kind == CHECK_BAD_ARGUMENTS);
    return part;
}

const result_entry *checks_entry(const student *who, const result_set *result,
                                 const grade_check *check) {
    AUTO_FREE char *label = label_of(who, check);
    return FIND(entry, result->entries, result->entry_count, text_same(entry->strategy, label));
}

char *checks_command(const grading *self, const student *who, const grade_check *check) {
    buffer command = {0};
    buffer_text(&command, "sbench grade ./" SUBMISSION_PROGRAM);
    if (who->first && (!check || check->kind == CHECK_CREATE)) {
        buffer_format(&command, " --first %u", who->first);
    }
    if (check && check->kind == CHECK_CREATE) {
        buffer_format(&command, " --sizes %u", check->grids);
    } else if (check && check->kind == CHECK_SOLVE) {
        buffer_text(&command, " --puzzles " EXERCISE_INPUT);
    }
    if (check) {
        buffer_format(&command, " --only %s", check->name);
    }
    if (*self->options) {
        buffer_join(&command, " ", self->options);
    }
    return buffer_take(&command);
}
