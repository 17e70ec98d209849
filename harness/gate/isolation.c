#include "gate/isolation.h"

#include "base/path.h"
#include "base/text.h"
#include "builds/revision.h"
#include "gate/used_files.h"
#include "measure/jobs.h"
#include "os/installed.h"
#include "os/locate.h"

static bool has_hash(const char *path, const char *hash) {
    digest found;
    return digest_of_file(path, &found) && text_same(found.hex, hash);
}

/* A package is another's, unless `pip install .` or the like has copied it from the repository. */
static bool is_foreign_package(const char *path, const char *working_tree) {
    const char *inside = installed_package_path(path);
    if (!inside) {
        return false;
    }
    AUTO_FREE char *at_top = path_join(working_tree, inside);
    AUTO_FREE char *in_source = mem_format("%s/src/%s", working_tree, inside);
    return !path_exists(at_top) && !path_exists(in_source);
}

/* A file of the working tree does no harm while it equals the commit's. Of a file elsewhere nobody
 * knows what it was at that commit. */
static bool may_postdate_commit(const gate *self, const named_text *file, bool both_use) {
    const checkout old = {.folder = self->build.checkout, .working_tree = self->working_tree};
    if (path_is_within(file->name, old.folder) ||
        is_foreign_package(file->name, old.working_tree)) {
        return false;
    }
    AUTO_FREE char *counterpart = checkout_counterpart(&old, file->name);
    return counterpart ? !has_hash(counterpart, file->text) : both_use;
}

/* A baseline has the hash of each file that its strategies used, unless release 1 made it. */
static bool may_postdate_baseline(const gate *self, const section *old, const named_text *file,
                                  bool both_use) {
    const result_strategy *kept =
        FIND(one, self->kept.strategies, self->kept.strategy_count,
             text_same(one->label, old->label) &&
                 (one->kind == KIND_SOLVER) == (old->kind == SECTION_SOLVER));
    const char *hash = result_file_hash(kept, file->name);
    return hash ? !text_same(hash, file->text) : both_use;
}

static strings todays_files_in_old(const gate *self, const experiment *work,
                                   const participant *who) {
    const result_strategy *old = used_files_of(work, who->sides[OLD]);
    const result_strategy *newer = used_files_of(work, who->sides[NEW]);
    strings paths = {0};
    for (EACH(file, old->files, old->file_count)) {
        const checkout copy = {self->today.build.checkout, self->today.working_tree, NULL};
        AUTO_FREE char *copied = copy.folder ? checkout_counterpart(&copy, file->name) : NULL;
        const bool both_use =
            result_file_hash(newer, file->name) || (copied && result_file_hash(newer, copied));
        if (self->working_tree
                ? may_postdate_commit(self, file, both_use)
                : may_postdate_baseline(self, who->sides[OLD]->section, file, both_use)) {
            strings_add(&paths, file->name);
        }
    }
    return paths;
}

/* Only running a program shows whether it uses anything of the checkout. */
static bool comes_from_commit(const gate *self, const experiment *work, const strategy *old) {
    const result_strategy *used = used_files_of(work, old);
    return revision_supplies(&self->build, old->section) ||
           FIND(file, used->files, used->file_count,
                path_is_within(file->name, self->build.checkout));
}

typedef enum origin { ORIGIN_UNKNOWN, ORIGIN_OLD, ORIGIN_TODAY } origin;

/* Another shard checks a strategy that has no job in this one. */
static origin origin_of(const gate *self, const experiment *work, const strategy *old) {
    if (!FIND(task, work->jobs, work->job_count, task->sides[OLD].strategy == old)) {
        return ORIGIN_UNKNOWN;
    }
    return !self->working_tree || comes_from_commit(self, work, old) ? ORIGIN_OLD : ORIGIN_TODAY;
}

static void check_files(const gate *self, experiment *work, const participant *who) {
    AUTO(strings) shared = todays_files_in_old(self, work, who);
    if (shared.count) {
        const char *label = who->sides[NEW]->label;
        AUTO_FREE char *list = text_list(&shared);
        result_warn(
            &work->result,
            "The old version of %s uses today's %s, so a change there cannot show. %s", label, list,
            self->working_tree
                ? "Keep such files in the repository, and reach them by a relative path, an "
                  "option or a search path."
                : "Reach such files by an option or a search path, and make the baseline "
                  "again.");
        strings_add_once(&work->result.not_isolated, label);
    }
}

/* Today's side can reach past its own build too, and find a file that nobody has rebuilt. */
static void check_staleness(const gate *self, experiment *work, const participant *who) {
    const checkout copy = {self->today.build.checkout, self->today.working_tree, NULL};
    const result_strategy *newer = used_files_of(work, who->sides[NEW]);
    AUTO(strings) stale = {0};
    for (EACH(file, newer->files, copy.folder ? newer->file_count : 0)) {
        AUTO_FREE char *built = checkout_counterpart(&copy, file->name);
        if (built && path_exists(built) && !has_hash(built, file->text)) {
            strings_add(&stale, file->name);
        }
    }
    if (stale.count && !strings_contain(&work->result.not_isolated, newer->label)) {
        AUTO_FREE char *list = text_list(&stale);
        result_warn(&work->result,
                    "Today's %s uses %s in place of what sbench has just built, and that may be "
                    "stale. Reach it by a relative path, an option or a search path.",
                    newer->label, list);
        strings_add_once(&work->result.not_isolated, newer->label);
    }
}

static void warn_of(result_set *result, const strings *labels, const char *before,
                    const char *after) {
    if (labels->count) {
        AUTO_FREE char *list = text_list(labels);
        result_warn(result, "%s%s%s", before, list, after);
        strings_add_all(&result->not_isolated, labels);
    }
}

/* A strategy that the old config lacks is truly new. Without that config it may have moved. */
static void check_added(const gate *self, experiment *work) {
    if (!FIND(who, work->participants, work->participant_count, who->sides[OLD])) {
        warn_of(&work->result, &work->result.added, "Nothing was compared: no old version of ",
                " was found.");
    } else if (self->working_tree && !self->old.path) {
        warn_of(&work->result, &work->result.added, "No old version of ",
                " was found: the old commit has no config, and nothing at today's path.");
    }
}

void isolation_warn(const gate *self, experiment *work, const char *blindness) {
    AUTO(strings) unseen = {0};
    AUTO(strings) todays = {0};
    for (EACH(who, work->participants, work->participant_count)) {
        const strategy *old = who->sides[OLD];
        const origin source = old ? origin_of(self, work, old) : ORIGIN_UNKNOWN;
        if (source != ORIGIN_UNKNOWN && blindness) {
            strings_add_once(&unseen, old->label);
        } else if (source == ORIGIN_OLD) {
            check_files(self, work, who);
            check_staleness(self, work, who);
        } else if (source == ORIGIN_TODAY && !locate_is_bundled(old->source)) {
            strings_add_once(&todays, old->label);
        }
    }
    AUTO_FREE char *blind = mem_format(" uses today's files (%s).", blindness ? blindness : "");
    warn_of(&work->result, &unseen, "sbench cannot see here whether the old version of ", blind);
    warn_of(&work->result, &todays, "The old commit's build does not make ",
            ", so both sides run today's files.");
    check_added(self, work);
}

/* It counts against all old strategies, since one that --only leaves out may be the commit's. */
bool isolation_check_origin(const gate *self, const experiment *work, const char *blindness,
                            errmsg *error) {
    const size_t todays =
        SUM(who, work->participants, work->participant_count,
            who->sides[OLD] && origin_of(self, work, who->sides[OLD]) == ORIGIN_TODAY);
    return blindness || !todays || todays < self->old.section_count ||
           FAIL(error,
                "no strategy of the config comes from the build in %s, so the gate would compare "
                "today's files with themselves; name them by paths inside the repository, where "
                "the [build] command puts them",
                self->build.checkout);
}
