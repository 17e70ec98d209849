#include "builds/today.h"

#include "base/path.h"
#include "base/shell_words.h"
#include "base/text.h"
#include "builds/git.h"
#include "builds/revision.h"

#include <unistd.h>

/* The copy lacks what git ignores and the build does not make, such as a large table. */
static char *original_if_missing(const checkout *copy, const char *path) {
    AUTO_FREE char *original = path_join(copy->config_folder, path);
    AUTO_FREE char *copied = checkout_path(copy, path);
    return access(original, F_OK) == 0 && access(copied, F_OK) != 0 ? mem_text(original) : NULL;
}

static void keep_missing_file(const checkout *copy, char **path) {
    char *original = original_if_missing(copy, *path);
    if (original) {
        free(*path);
        *path = original;
    }
}

static void keep_missing_files(const checkout *copy, char **text, const char *except) {
    AUTO(strings) words = {0};
    bool any = false;
    if (!*text || !shell_words_split(*text, &words, IGNORE_ERROR)) {
        return;
    }
    for (EACH(word, words.items, words.count)) {
        AUTO_FREE char *original =
            text_same(*word, except) ? NULL : original_if_missing(copy, *word);
        if (original) {
            mem_replace(word, original);
            any = true;
        }
    }
    AUTO(buffer) joined = {0};
    shell_words_add(&joined, &words);
    mem_replace(text, any ? joined.data : *text);
}

/* A strategy that the build does not make at all stays as it lies. */
static void add_strategy(todays_build *self, const section *part, const checkout *copy) {
    section *moved = plan_copy(&self->strategies, part, part->label);
    keep_missing_files(copy, &moved->command, moved->output);
    for (EACH(option, moved->options, moved->option_count)) {
        keep_missing_file(copy, &option->value);
    }
    if (!revision_lead(moved, &self->build, copy) && !moved->command) {
        plan_remove(&self->strategies, self->strategies.section_count - 1);
    }
}

static bool builds_with_ignored_files(build_order order, progress *watcher) {
    cached_build trial = {0};
    order.with_ignored = true;
    const bool ok = build_cache_open(&trial, &order, watcher, IGNORE_ERROR);
    build_cache_close(&trial);
    return ok;
}

bool todays_build_open(todays_build *self, const plan *config, const result_baseline *rival,
                       progress *watcher, errmsg *error) {
    plan_init(&self->strategies);
    const section *recipe = plan_find(config, SECTION_BUILD, "");
    if (!recipe || !config->run.settings.relink) {
        return true;
    }
    AUTO_FREE char *path = path_absolute(config->path);
    AUTO_FREE char *folder = path_folder(path);
    AUTO_FREE char *top = git_top(folder, IGNORE_ERROR);
    AUTO_FREE char *head = top ? git_commit_of(top, "HEAD", IGNORE_ERROR) : NULL;
    if (!head) {
        return true;
    }
    const build_order order = {.top = top,
                               .commit = head,
                               .with_changes = true,
                               .command = recipe->command,
                               .plain = rival && !rival->built_in};
    if (!build_cache_open(&self->build, &order, watcher, error)) {
        build_cache_close(&self->build);
        /* Release 1 ran no build for such a gate, which must go on working. */
        self->needs_ignored_files =
            rival && !rival->lists_files && builds_with_ignored_files(order, watcher);
        return self->needs_ignored_files;
    }
    self->working_tree = mem_text(top);
    for (EACH(part, config->sections, config->section_count)) {
        if (section_is_strategy(*part)) {
            add_strategy(self, *part, &(checkout){self->build.checkout, top, folder});
        }
    }
    return true;
}

bool todays_build_open_commit(todays_build *self, const plan *config, const char *reference,
                              const result_baseline *rival, progress *watcher, errmsg *error) {
    plan_init(&self->strategies);
    const revision wanted = {reference, .plain = rival && !rival->built_in, .adopts_todays = true};
    AUTO_FREE char *folder = path_folder(config->path);
    return revision_load(&self->strategies, &self->build, config, wanted, watcher, error) &&
           (self->working_tree = git_top(folder, error));
}

const section *todays_build_section(const todays_build *self, const section *part) {
    const section *built = plan_find(&self->strategies, part->kind, part->label);
    return built ? built : part;
}

void todays_build_free(todays_build *self) {
    plan_free(&self->strategies);
    free(self->working_tree);
    build_cache_close(&self->build);
}
