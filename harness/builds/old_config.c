#include "builds/old_config.h"

#include "base/path.h"
#include "base/text.h"
#include "builds/git.h"
#include "config/config.h"

#include <string.h>

static size_t count_common_strategies(const plan *today, const char *path) {
    AUTO(plan) then = {0};
    plan_init(&then);
    return config_load(&then, path, IGNORE_ERROR)
               ? SUM(part, then.sections, then.section_count,
                     section_is_strategy(*part) && plan_find(today, (*part)->kind, (*part)->label))
               : 0;
}

/* Of the configs that the working tree no longer has, the one with most of today's strategies. */
static char *find_renamed(const plan *today, const checkout *built) {
    AUTO(strings) tracked = git_configs(built->folder);
    char *best = NULL;
    size_t most = 0;
    for (EACH(name, tracked.items, tracked.count)) {
        AUTO_FREE char *now = path_join(built->working_tree, *name);
        AUTO_FREE char *then = path_join(built->folder, *name);
        const size_t common = path_exists(now) ? 0 : count_common_strategies(today, then);
        if (common > most) {
            most = common;
            mem_replace(&best, then);
        }
    }
    return best;
}

char *old_config_find(const plan *today, const checkout *built) {
    AUTO_FREE char *config = path_join(built->config_folder, path_name(today->path));
    AUTO_FREE char *same = checkout_counterpart(built, config);
    return same && path_exists(same) ? mem_text(same) : find_renamed(today, built);
}
