#include "grade/students.h"

#include "base/path.h"
#include "base/text.h"
#include "exec/exercise/submission.h"
#include "grade/checks.h"
#include "grade/roster.h"
#include "os/files.h"

#include <string.h>
#include <strings.h>

/* The folders of the class, which are taken one by one. */
typedef struct folder_list {
    char *parent;
    strings names;
} folder_list;

static void folder_list_free(folder_list *self) {
    free(self->parent);
    strings_free(&self->names);
}

static bool holds(const char *folder, const char *name) {
    AUTO_FREE char *path = path_join(folder, name);
    return path_is_regular(path);
}

/* Gradings that were saved among the students' folders are no students. */
static bool is_student(const char *parent, const char *name) {
    AUTO_FREE char *folder = path_join(parent, name);
    if (holds(folder, SUBMISSION_PROGRAM)) {
        return *name != '.';
    }
    const bool ours = holds(folder, SUBMISSION_MARKS) || strcmp(name, "reports") == 0 ||
                      (holds(parent, SUBMISSION_MARKS) &&
                       (!strcmp(name, GRADING_FEEDBACK) || !strcmp(name, GRADING_RESULTS)));
    return path_is_folder(folder) && *name != '.' && strcmp(name, "__MACOSX") != 0 && !ours;
}

static bool list_folders(const char *path, folder_list *found, errmsg *error) {
    const bool is_program = path_is_regular(path) && !strcmp(path_name(path), SUBMISSION_PROGRAM);
    if (!is_program && !path_is_folder(path)) {
        return FAIL(error, "%s is neither a folder nor a program named " SUBMISSION_PROGRAM, path);
    }
    AUTO_FREE char *folder = is_program ? path_folder(path) : mem_text(path);
    AUTO_FREE char *top = path_absolute(folder);
    AUTO(strings) names = is_program ? (strings){0} : files_list(top);
    bool any_program = false;
    for (EACH(name, names.items, names.count)) {
        if (is_student(top, *name)) {
            AUTO_FREE char *own = path_join(top, *name);
            any_program |= holds(own, SUBMISSION_PROGRAM);
            strings_add(&found->names, *name);
        }
    }
    const bool alone = !any_program && holds(top, SUBMISSION_PROGRAM);
    found->parent = alone ? path_folder(top) : mem_text(top);
    if (alone) {
        strings_free(&found->names);
        found->names = (strings){0};
        strings_add(&found->names, path_name(top));
    }
    if (found->names.count > ROSTER_MOST_STUDENTS) {
        return FAIL(error, "%s has more than the limit of %d students", path, ROSTER_MOST_STUDENTS);
    }
    return found->names.count ||
           FAIL(error,
                "%s holds no students; each needs a folder there, as in NAME/" SUBMISSION_PROGRAM,
                path);
}

static student *add_student(grading *self, const char *name, unsigned first) {
    student *who = APPEND(self->students, self->student_count);
    *who = (student){.name = mem_text(name), .first = first};
    return who;
}

/* Moves a name out of the list. */
static void give_folder(student *who, folder_list *folders, char **name) {
    who->folder = path_join(folders->parent, *name);
    who->file_name = *name;
    *name = NULL;
}

/* A folder that has a name to the letter goes before one that has it in another letter case. */
static void match_folders(grading *self, folder_list *folders) {
    for (int exact = 1; exact >= 0; exact--) {
        for (EACH(who, self->students, self->student_count)) {
            char **name = FIND(one, folders->names.items, folders->names.count,
                               *one && !(exact ? strcmp : strcasecmp)(*one, who->name));
            if (name && !who->folder) {
                give_folder(who, folders, name);
            }
        }
    }
}

/* The name of a student without a folder may hold anything. */
static void choose_file_name(const grading *self, student *who) {
    buffer name = {0};
    buffer_text(&name, *who->name == '.' ? "_" : "");
    text_substitute(&name, who->name, (const char *[]){"/", "_", NULL});
    const size_t length = name.length;
    for (unsigned number = 2;
         FIND(other, self->students, self->student_count, text_same(other->file_name, name.data));
         number++) {
        buffer_cut(&name, length);
        buffer_format(&name, "-%u", number);
    }
    who->file_name = buffer_take(&name);
}

static void warn_of_mismatch(grading *self, const student *who) {
    suggestion nearest = {.typed = who->name};
    for (EACH(other, self->students, self->student_count)) {
        if (other->not_on_roster) {
            suggestion_offer(&nearest, other->name);
        }
    }
    if (who->not_on_roster) {
        result_warn(&self->result, "%s has a folder, but is not on the roster.", who->name);
    } else if (!who->folder && suggestion_is_close(&nearest)) {
        result_warn(&self->result, "%s is on the roster, but has no folder; is it \"%s\"?",
                    who->name, nearest.best);
    } else if (!who->folder) {
        result_warn(&self->result, "%s is on the roster, but has no folder.", who->name);
    }
}

static bool keep_selected(grading *self, errmsg *error) {
    size_t kept = 0;
    for (EACH(who, self->students, self->student_count)) {
        if (FIND(check, self->checks, self->check_count, checks_select(self, who, check))) {
            self->students[kept++] = *who;
        } else {
            free(who->name);
            free(who->folder);
            free(who->file_name);
        }
    }
    self->student_count = kept;
    return kept ||
           FAIL(error, "--only %s matches no student, check or STUDENT/CHECK", self->only.items[0]);
}

bool students_find(grading *self, const char *path, const char *roster_path, unsigned first,
                   errmsg *error) {
    AUTO(folder_list) folders = {0};
    AUTO(roster) listed = {0};
    if (!list_folders(path, &folders, error) ||
        (roster_path && !roster_load(&listed, roster_path, error))) {
        return false;
    }
    for (EACH(sentence, listed.warnings.items, listed.warnings.count)) {
        result_warn(&self->result, "%s", *sentence);
    }
    for (EACH(one, listed.entries, listed.count)) {
        add_student(self, one->name, one->first);
    }
    match_folders(self, &folders);
    for (EACH(name, folders.names.items, folders.names.count)) {
        if (*name) {
            student *who = add_student(self, *name, first);
            who->not_on_roster = roster_path != NULL;
            give_folder(who, &folders, name);
        }
    }
    for (EACH(who, self->students, self->student_count)) {
        if (!who->folder) {
            choose_file_name(self, who);
        }
        warn_of_mismatch(self, who);
    }
    if (!roster_path && !first) {
        result_warn(&self->result, "The top-left digit was not checked, since there is no --roster "
                                   "and no --first.");
    }
    return keep_selected(self, error);
}
