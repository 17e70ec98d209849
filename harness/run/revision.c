#include "run/revision.h"

#include "base/path.h"
#include "base/text.h"
#include "config/config.h"
#include "os/locate.h"
#include "os/script.h"
#include "run/git.h"
#include "run/invocation.h"

#include <string.h>

/* The user's working tree, and the checkout that stands in for it. */
typedef struct trees {
    const char *top;
    const char *checkout;
    const char *config_folder; /* today's */
} trees;

/* The same place in the checkout, or NULL for a path outside the working tree. */
static char *moved(const trees *both, const char *path) {
    const size_t length = strlen(both->top);
    return text_starts(path, both->top) && (path[length] == '/' || !path[length])
               ? mem_format("%s%s", both->checkout, path + length)
               : NULL;
}

/* Where a path of the config leads in the checkout. A link, such as a build folder that lies
 * elsewhere, is followed only if the path leaves the working tree without it. */
static char *old_path(const trees *both, const char *path) {
    char *joined = path_join(both->config_folder, path);
    char *plain = path_normal(joined);
    char *real = path_absolute(joined);
    char *old = moved(both, plain);
    old = old ? old : moved(both, real);
    old = old ? old : mem_text(real);
    free(real);
    free(plain);
    free(joined);
    return old;
}

/* A plugin given by name is where today's is, or else wherever the build put one of that name. If
 * there is none, it is not this repository's, and both sides use the same. */
static char *old_plugin_named(const trees *both, const char *name) {
    errmsg unused;
    char *today = locate_plugin(name, ".", &unused);
    char *old = today ? moved(both, today) : NULL;
    if (!old || !path_exists(old)) {
        buffer found = {0};
        script_run("find \"$1\" -name .git -prune -o -name \"$2.so\" -print | sort | head -n 1",
                   NULL, (const char *[]){both->checkout, name, NULL}, &found, &unused);
        mem_replace(&old, found.length ? found.data : old);
        buffer_free(&found);
    }
    free(today);
    return old;
}

/* Whether the start of the text is a path in the working tree whose file the checkout has too. */
static bool has_counterpart(const trees *both, const char *text, size_t length) {
    char *path = mem_slice(text, length);
    char *old = moved(both, path);
    const bool exists = old && path_exists(old);
    free(old);
    free(path);
    return exists;
}

/* The word with each such path, whole or as in --bin=PATH, led to the checkout. */
static char *move_word(const trees *both, const char *word) {
    const size_t top = strlen(both->top);
    buffer out = {0};
    while (*word) {
        if (text_starts(word, both->top) && !text_starts(word, both->checkout) &&
            (has_counterpart(both, word, strlen(word)) ||
             has_counterpart(both, word, top + strcspn(word + top, " \t'\":;")))) {
            buffer_text(&out, both->checkout);
            word += top;
        } else {
            buffer_char(&out, *word++);
        }
    }
    return buffer_take(&out);
}

static void move_words(section *copy, const trees *both) {
    invocation found;
    errmsg unused;
    buffer command = {0};
    bool changed = false;
    const bool sound = invocation_parse(&found, copy, &unused);
    for (size_t i = 0; sound && i < found.words.count; i++) {
        char *old = move_word(both, found.words.items[i]);
        text_add_word(&command, old);
        changed |= strcmp(old, found.words.items[i]) != 0;
        free(old);
    }
    if (changed) {
        mem_replace(&copy->command, command.data);
    }
    buffer_free(&command);
    invocation_free(&found);
}

/* A command's relative paths start from the config's folder, so moving that moves them all. */
static void add_program(plan *old, const section *part, const trees *both, bool own_config) {
    section *copy = plan_copy(old, part, part->label);
    free(copy->folder);
    copy->folder = old_path(both, ".");
    move_words(copy, both);
    invocation found;
    errmsg unused;
    const bool complete = invocation_parse(&found, copy, &unused) && found.files.count;
    invocation_free(&found);
    if (!own_config && !complete) {
        plan_remove(old, old->section_count - 1);
    }
}

bool revision_supplies(const cached_build *build, const section *old) {
    if (!old->command) {
        return old->plugin && text_starts(old->plugin, build->checkout);
    }
    invocation found;
    errmsg unused;
    /* One that names no file, such as `cargo run`, can find its own in the folder where it runs. */
    bool supplied = !invocation_parse(&found, old, &unused) ||
                    (!found.files.count && !invocation_uses_files(&found));
    for (size_t i = 0; i < found.words.count; i++) {
        supplied |= strstr(found.words.items[i], build->checkout) != NULL;
    }
    invocation_free(&found);
    return supplied;
}

/* Unless the commit's own config names it, a strategy that the build did not make is a new one. */
static void add_strategy(plan *old, const section *part, const trees *both, bool own_config) {
    if (part->command) {
        add_program(old, part, both, own_config);
        return;
    }
    const char *name = part->plugin ? part->plugin : part->label;
    char *path = locate_is_path(name) ? old_path(both, name) : old_plugin_named(both, name);
    if (own_config || !path || path_exists(path)) {
        mem_replace(&plan_copy(old, part, part->label)->plugin, path ? path : part->plugin);
    }
    free(path);
}

/* If the build made none of the old strategies, they are today's, and a gate could never fail. */
static bool check_origin(const plan *old, const cached_build *build, errmsg *error) {
    bool built = old->section_count == 0;
    for (size_t i = 0; i < old->section_count; i++) {
        built |= revision_supplies(build, old->sections[i]);
    }
    return built || FAIL(error,
                         "no strategy of the config comes from the build in %s, so the gate would "
                         "compare today's files with themselves; name them by paths inside the "
                         "repository, where the [build] command puts them",
                         build->checkout);
}

static bool load_strategies(plan *old, const plan *today, const trees *both, errmsg *error) {
    char *config = path_join(both->config_folder, path_name(today->path));
    char *old_config = moved(both, config);
    const bool own_config = old_config && path_exists(old_config);
    plan then;
    plan_init(&then);
    const bool ok = !own_config || config_load(&then, old_config, error);
    const plan *source = own_config ? &then : today;
    for (size_t i = 0; ok && i < source->section_count; i++) {
        if (section_is_strategy(source->sections[i])) {
            add_strategy(old, source->sections[i], both, own_config);
        }
    }
    plan_free(&then);
    free(old_config);
    free(config);
    return ok;
}

bool revision_load(plan *old, cached_build *build, const plan *today, const char *reference,
                   progress *watcher, errmsg *error) {
    const section *recipe = plan_find(today, SECTION_BUILD, "");
    if (!recipe) {
        return FAIL(error, "%s has no [build] section, whose command builds a checkout of git:%s",
                    today->path, reference);
    }
    char *config = path_absolute(today->path);
    char *folder = path_folder(config);
    char *top = git_top(folder, error);
    char *commit = top ? git_commit_of(top, reference, error) : NULL;
    const bool ok = commit &&
                    build_cache_open(build, top, commit, recipe->command, watcher, error) &&
                    load_strategies(old, today, &(trees){top, build->checkout, folder}, error) &&
                    check_origin(old, build, error);
    free(commit);
    free(top);
    free(folder);
    free(config);
    return ok;
}
