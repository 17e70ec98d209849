#include "builds/revision.h"

#include "base/path.h"
#include "builds/git.h"
#include "config/config.h"
#include "exec/strategy.h"

bool revision_supplies(const cached_build *build, const section *old) {
    return strategy_backend(old)->files->comes_from(old, build->checkout);
}

/* Unless the commit's own config names it, a strategy that the build did not make is a new one. */
static void add_strategy(plan *old, const section *part, const checkout *built, bool own_config) {
    section *copy = plan_copy(old, part, part->label);
    if (!strategy_backend(copy)->files->relocate(copy, built) && !own_config) {
        plan_remove(old, old->section_count - 1);
    }
}

/* If the build made none of the old strategies, they are today's, and a gate could never fail. */
static bool check_origin(const plan *old, const cached_build *build, errmsg *error) {
    const bool built = !old->section_count || FIND(part, old->sections, old->section_count,
                                                   revision_supplies(build, *part));
    return built || FAIL(error,
                         "no strategy of the config comes from the build in %s, so the gate would "
                         "compare today's files with themselves; name them by paths inside the "
                         "repository, where the [build] command puts them",
                         build->checkout);
}

static bool load_strategies(plan *old, const plan *today, const checkout *built, errmsg *error) {
    AUTO_FREE char *config = path_join(built->config_folder, path_name(today->path));
    AUTO_FREE char *old_config = checkout_counterpart(built, config);
    const bool own_config = old_config && path_exists(old_config);
    AUTO(plan) then = {0};
    plan_init(&then);
    const bool ok = !own_config || config_load(&then, old_config, error);
    const plan *source = own_config ? &then : today;
    for (size_t i = 0; ok && i < source->section_count; i++) {
        if (section_is_strategy(source->sections[i])) {
            add_strategy(old, source->sections[i], built, own_config);
        }
    }
    return ok;
}

bool revision_load(plan *old, cached_build *build, const plan *today, const char *reference,
                   progress *watcher, errmsg *error) {
    const section *recipe = plan_find(today, SECTION_BUILD, "");
    if (!recipe && !FIND(part, today->sections, today->section_count, (*part)->source)) {
        return FAIL(error,
                    "%s has no [build] section, whose command builds a checkout of git:%s, and no "
                    "strategy with a \"source\"",
                    today->path, reference);
    }
    AUTO_FREE char *config = path_absolute(today->path);
    AUTO_FREE char *folder = path_folder(config);
    AUTO_FREE char *top = git_top(folder, error);
    AUTO_FREE char *commit = top ? git_commit_of(top, reference, error) : NULL;
    return commit &&
           build_cache_open(build, top, commit, recipe ? recipe->command : ":", watcher, error) &&
           load_strategies(old, today, &(checkout){build->checkout, top, folder}, error) &&
           check_origin(old, build, error);
}
