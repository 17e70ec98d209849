#include "cli/datasets.h"

#include "base/path.h"
#include "config/config.h"
#include "config/keys.h"
#include "os/locate.h"

#include <string.h>

static bool add_bundled(plan *chosen, errmsg *error) {
    AUTO(plan) bundled = {0};
    plan_init(&bundled);
    AUTO_FREE char *path = locate_bundled_config("default", error);
    const bool ok = path && config_load(&bundled, path, error);
    for (size_t i = 0; ok && i < bundled.section_count; i++) {
        const section *part = bundled.sections[i];
        if (part->kind == SECTION_DATASET) {
            section *copy = plan_copy(chosen, part, part->label);
            if (keys_given(&chosen->run, "limit")) { /* what the user asked for comes first */
                copy->settings.limit = chosen->run.settings.limit;
            }
        }
    }
    return ok;
}

/* The file's name without its extension, and a number if that is taken. */
static char *label_for(const char *file, const strings *taken) {
    AUTO_FREE char *stem = strcmp(file, "-") == 0 ? mem_text("stdin") : path_stem(file);
    char *label = mem_text(stem);
    for (unsigned number = 2; strings_contain(taken, label); number++) {
        free(label);
        label = mem_format("%s-%u", stem, number);
    }
    return label;
}

static void keep_only(const arguments *args, plan *chosen) {
    const strings *names = &args->values[OPTION_DATASET];
    AUTO(strings) labels = {0};
    AUTO(strings) files = {0};
    for (size_t i = 0; i < names->count; i++) {
        const char *name = names->items[i];
        const bool labelled = !path_exists(name) && plan_find(chosen, SECTION_DATASET, name);
        strings_add(labelled ? &labels : &files, name);
    }
    for (size_t i = chosen->section_count; i-- > 0;) {
        const section *part = chosen->sections[i];
        if (part->kind == SECTION_DATASET && !strings_contain(&labels, part->label)) {
            plan_remove(chosen, i);
        }
    }
    for (size_t i = 0; i < files.count; i++) {
        strings_adopt(&labels, label_for(files.items[i], &labels));
        section *part = plan_add(chosen, SECTION_DATASET, labels.items[labels.count - 1], ".");
        part->file = mem_text(files.items[i]);
        mem_replace(&part->layout, args_value(args, OPTION_LAYOUT));
        mem_replace(&part->box, args_value(args, OPTION_BOX));
    }
}

static bool vouch(plan *chosen, const char *known, errmsg *error) {
    for (size_t i = 0; i < chosen->section_count; i++) {
        if (chosen->sections[i]->kind == SECTION_DATASET) {
            keys_set(chosen->sections[i], "known", known, "--known", IGNORE_ERROR);
        }
    }
    return plan_check(chosen, error);
}

bool datasets_choose(const arguments *args, plan *chosen, errmsg *error) {
    const strings *names = &args->values[OPTION_DATASET];
    if (!plan_count(chosen, SECTION_DATASET) && !add_bundled(chosen, error) && !names->count) {
        return FAIL_WITHIN(error, "name a --dataset FILE, since the bundled ones are missing");
    }
    if (names->count) {
        keep_only(args, chosen);
    }
    const char *known = args_value(args, OPTION_KNOWN);
    return !known ||
           ((names->count ||
             FAIL(error, "--known describes the puzzles of --dataset, and there is none")) &&
            vouch(chosen, known, error));
}
