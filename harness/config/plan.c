#include "config/plan.h"

#include "base/parse.h"
#include "base/text.h"
#include "config/keys.h"
#include "config/sweep.h"

#include <string.h>
#include <strings.h>

void plan_init(plan *self) {
    *self = (plan){.run.kind = SECTION_RUN};
    keys_set_defaults(&self->run);
}

void plan_remove(plan *self, size_t index) {
    section *part = self->sections[index];
    keys_free(part);
    free(part->label);
    free(part->origin);
    free(part->folder);
    free(part->libraries);
    free(part->links);
    free(part->sweep);
    strings_free(&part->environment);
    free(part);
    self->section_count--;
    memmove(self->sections + index, self->sections + index + 1,
            (self->section_count - index) * sizeof(section *));
}

void plan_free(plan *self) {
    while (self->section_count) {
        plan_remove(self, self->section_count - 1);
    }
    free(self->sections);
    free(self->run.origin);
    free(self->path);
    *self = (plan){0};
}

section *plan_add(plan *self, section_kind kind, const char *label, const char *folder) {
    section *part = mem_alloc(1, sizeof *part);
    *part = (section){.kind = kind,
                      .label = mem_text(label),
                      .folder = mem_text(folder),
                      .solutions = true,
                      .cores = 1};
    *APPEND(self->sections, self->section_count) = part;
    return part;
}

section *plan_find(const plan *self, section_kind kind, const char *label) {
    section **found = FIND(part, self->sections, self->section_count,
                           (*part)->kind == kind && strcmp((*part)->label, label) == 0);
    return found ? *found : NULL;
}

size_t plan_count(const plan *self, section_kind kind) {
    return SUM(part, self->sections, self->section_count, (*part)->kind == kind);
}

section *plan_copy(plan *self, const section *original, const char *label) {
    section *copy = plan_add(self, original->kind, label, original->folder);
    mem_replace(&copy->origin, original->origin);
    mem_replace(&copy->sweep, original->sweep);
    keys_copy(copy, original);
    return copy;
}

settings plan_settings(const plan *self, const section *part) {
    section merged = {.settings = self->run.settings};
    keys_copy(&merged, part);
    keys_free(&merged);
    return merged.settings;
}

const char *section_variable(const section *part, const char *name) {
    char **own = FIND(variable, part->environment.items, part->environment.count,
                      text_starts(*variable, name) && (*variable)[strlen(name)] == '=');
    return own ? *own + strlen(name) + 1 : getenv(name);
}

const char *section_kind_name(section_kind kind) {
    static const char *const names[] = {"run", "solver", "generator", "dataset", "build"};
    return names[kind];
}

bool section_blame(const section *part, errmsg *error) {
    if (part->origin) {
        error_prefix(error, "%s: [%s%s%s]", part->origin, section_kind_name(part->kind),
                     *part->label ? " " : "", part->label);
    }
    return false;
}

static const char *label_as_written(const section *part) {
    return part->sweep ? part->sweep : part->label;
}

/* Takes the section off the front of `*name`, leaving the key. Labels may hold dots themselves. */
static section *addressed_section(plan *self, char **name, errmsg *error) {
    char *rest = *name + strcspn(*name, ".");
    int64_t kind = 0;
    if (*rest) {
        *rest++ = '\0';
    }
    if (!*rest || !parse_choice(*name, SECTION_KINDS, &kind, error)) {
        error_set(error, "write run.KEY=VALUE or KIND.LABEL.KEY=VALUE, such as run.limit=2 or "
                         "dataset.hard.limit=2");
        return NULL;
    }
    *name = rest;
    if (kind == SECTION_RUN) {
        return &self->run;
    }
    if (kind == SECTION_BUILD) {
        section *build = plan_find(self, SECTION_BUILD, "");
        return build ? build : plan_add(self, SECTION_BUILD, "", ".");
    }
    section *found = NULL;
    for (size_t i = 0; i < self->section_count; i++) {
        section *part = self->sections[i];
        const size_t length = strlen(label_as_written(part));
        if (part->kind == (section_kind)kind && text_starts(rest, label_as_written(part)) &&
            rest[length] == '.' && (!found || length > strlen(label_as_written(found)))) {
            found = part;
            *name = rest + length + 1;
        }
    }
    if (!found) {
        error_set(error, "there is no section [%s %.*s]", section_kind_name((section_kind)kind),
                  (int)strcspn(rest, "."), rest);
    }
    return found;
}

bool plan_override(plan *self, const char *assignment, errmsg *error) {
    AUTO_FREE char *copy = mem_text(assignment);
    AUTO_FREE char *origin = mem_format("--set %s", assignment);
    char *value = strchr(copy, '=');
    if (!value) {
        return FAIL(error, "%s: write it as NAME=VALUE, such as run.limit=2", origin);
    }
    *value++ = '\0';
    char *key = text_trim(copy);
    section *part = addressed_section(self, &key, error);
    if (part && part->sweep) {
        sweep_collapse(self, part);
        keys_end_sweep(part, key);
    }
    return (part && keys_set(part, key, text_trim(value), origin, error) &&
            sweep_expand(self, error)) ||
           FAIL_WITHIN(error, "%s", origin);
}

static const char *find_contradiction(const section *part) {
    if (part->kind == SECTION_DATASET && !part->file == !part->generator) {
        return "give either \"file\" or \"generator\"";
    }
    if (part->file && (part->count || part->option_count)) {
        return "\"count\" and \"option.*\" go with \"generator\", not with \"file\"";
    }
    if (part->function && part->option_count) {
        return "a \"function\" takes \"flags\", not \"option.*\"";
    }
    if (part->command && (part->plugin || part->function)) {
        return "give either \"command\" or \"plugin\"";
    }
    if (part->source && (part->plugin || part->command)) {
        return "give one of \"source\", \"plugin\" and \"command\"";
    }
    if (!part->source && (part->cc || part->cflags || part->ldflags)) {
        return "\"cc\", \"cflags\" and \"ldflags\" go with \"source\", or with a C or C++ file";
    }
    if (!part->source && part->sanitize) {
        return "--sanitize goes with \"source\", or with a C or C++ file; build anything else with "
               "-fsanitize=address,undefined yourself, and leave --sanitize out";
    }
    if (section_is_strategy(part) && !part->command && (part->layout || part->output)) {
        return "\"layout\" and \"output\" go with \"command\"";
    }
    if (part->persistent && (!part->command || part->output)) {
        return "\"persistent\" goes with a \"command\" that prints its answers, so with no "
               "\"output\"";
    }
    if (part->pencilmarks && !part->function && !part->command) {
        return "\"pencilmarks\" goes with \"function\" or \"command\"; a plugin says itself "
               "whether it takes them";
    }
    if (part->pencilmarks && part->layout && strncasecmp(part->layout, "course", 6) == 0) {
        return "the course layout cannot hold \"pencilmarks\"; use line, grid or csv";
    }
    if (part->known && strcasecmp(part->known, "unique") != 0) {
        return "the only value of \"known\" is unique";
    }
    if (part->flags && !part->function) {
        return "\"flags\" goes with \"function\"";
    }
    return part->kind == SECTION_BUILD && !part->command ? "it needs a \"command\"" : NULL;
}

bool plan_check(const plan *self, errmsg *error) {
    for (size_t i = 0; i < self->section_count; i++) {
        const section *part = self->sections[i];
        const char *contradiction = find_contradiction(part);
        if (contradiction) {
            error_set(error, "%s", contradiction);
            return section_blame(part, error);
        }
        const bool names_one =
            part->generator ? sweep_check_single(self, SECTION_GENERATOR, part->generator, error)
                            : part->origin || part->sweep ||
                                  (sweep_check_single(self, SECTION_SOLVER, part->label, error) &&
                                   sweep_check_single(self, SECTION_GENERATOR, part->label, error));
        if (!names_one) {
            return section_blame(part, error);
        }
        if (part->kind == SECTION_DATASET && part->count > PLAN_MAX_GENERATED) {
            error_set(error, "count: a generated dataset has at most %d puzzles",
                      PLAN_MAX_GENERATED);
            return section_blame(part, error);
        }
    }
    const size_t solvers = plan_count(self, SECTION_SOLVER);
    const size_t datasets = plan_count(self, SECTION_DATASET);
    return solvers * datasets <= PLAN_MAX_PAIRINGS ||
           FAIL(error,
                "%zu solvers on %zu datasets are past the limit of %d pairings; split the config",
                solvers, datasets, PLAN_MAX_PAIRINGS);
}
