/* An entry has the checkout in `tree`, and beside it the build's log and its link records. */
#include "builds/build_cache.h"

#include "base/digest.h"
#include "base/path.h"
#include "base/text.h"
#include "builds/build_environment.h"
#include "builds/build_paths.h"
#include "builds/fresh_tree.h"
#include "builds/git.h"
#include "builds/working_tree.h"
#include "os/files.h"
#include "os/locate.h"
#include "toolchain/commands.h"
#include "toolchain/link_record.h"
#include "toolchain/stand_in.h"

#define TREE "tree"

typedef struct building {
    const build_order *order;
    tree_changes changes;
    progress *watcher;
} building;

/* Only sbench's own folder is shown, since its prefix may have headers that would hide others. */
static bool offer_header(const char *folder, buffer *script, errmsg *error) {
    AUTO_FREE char *headers = locate_headers();
    AUTO_FREE char *original = path_join(headers, "sbench/plugin.h");
    AUTO_FREE char *include = path_join(folder, "include");
    AUTO_FREE char *inner = path_join(include, "sbench");
    AUTO_FREE char *copy = path_join(inner, "plugin.h");
    AUTO(buffer) word = {0};
    text_add_word(&word, include);
    buffer_format(script, "export CPATH=${CPATH:+$CPATH:}%s; ", word.data);
    return !path_exists(original) ||
           (files_make_folder(inner, error) && files_copy(original, copy, error));
}

static bool run_command(const char *folder, const build_order *order, errmsg *error) {
    AUTO_FREE char *tree = path_join(folder, TREE);
    AUTO_FREE char *log = path_join(folder, "build.log");
    AUTO(buffer) script = {0};
    const checkout copy = {.folder = tree, .working_tree = order->top};
    build_paths_lead_environment(&copy, &script);
    AUTO_FREE char *command = build_paths_lead_command(&copy, order->command);
    if (!offer_header(folder, &script, error) || !stand_in_prepare(folder, &script, error) ||
        (!order->plain && !stand_in_split_functions(folder, &script, error))) {
        return false;
    }
    buffer_text(&script, "exec /bin/sh -c");
    text_add_word(&script, command);
    buffer_text(&script, " >");
    text_add_word(&script, log);
    buffer_text(&script, " 2>&1");
    if (git_run_in(tree, script.data, error)) {
        return true;
    }
    AUTO_FREE char *what = order->with_changes ? mem_text("the working tree")
                                               : mem_format("commit %.12s", order->commit);
    error_set(error, "%s does not build in %s: the [build] command %s", what, tree, error->text);
    commands_quote_log(log, error);
    if (order->with_changes) {
        error_set(error,
                  "%s\n(That copy lacks the files that git ignores. To measure your own build "
                  "instead, set relink = no in [run].)",
                  error->text);
    }
    return false;
}

static bool build(const char *folder, const void *context, errmsg *error) {
    const building *self = context;
    const build_order *order = self->order;
    AUTO_FREE char *tree = path_join(folder, TREE);
    AUTO_FREE char *doing = order->with_changes ? mem_text("building the working tree")
                                                : mem_format("building %.7s", order->commit);
    self->watcher->strategy = doing;
    progress_show(self->watcher, 0);
    self->watcher->strategy = NULL;
    return git_check_out(order->top, order->commit, tree, error) &&
           tree_changes_apply(&self->changes, order->top, tree, error) &&
           fresh_tree_prepare(tree, order->top, error) &&
           (!order->command || run_command(folder, order, error));
}

/* A working tree without changes has the key of its commit, so a later gate finds it built. */
bool build_cache_open(cached_build *self, const build_order *order, progress *watcher,
                      errmsg *error) {
    building task = {
        .order = order, .changes.with_ignored = order->with_ignored, .watcher = watcher};
    AUTO(buffer) key = {0};
    buffer_format(&key, "%s\n%s", order->commit, order->plain ? "plain\n" : "");
    if (order->command) {
        build_environment_describe(order->command, &key);
    }
    bool ok = !order->with_changes || tree_changes_find(&task.changes, order->top, error);
    tree_changes_describe(&task.changes, order->top, &key);
    AUTO_FREE char *name =
        mem_format("%.12s-%.20s", order->commit, digest_of(key.data, key.length).hex);
    ok = ok && cache_open(&self->entry, name, build, &task, error);
    tree_changes_free(&task.changes);
    if (ok) {
        self->checkout = path_join(self->entry.folder, TREE);
        self->commit = mem_text(order->commit);
        self->links = path_join(self->entry.folder, LINK_RECORDS);
    }
    return ok;
}

void build_cache_close(cached_build *self) {
    cache_entry_free(&self->entry);
    mem_replace(&self->checkout, NULL);
    mem_replace(&self->commit, NULL);
    mem_replace(&self->links, NULL);
}
