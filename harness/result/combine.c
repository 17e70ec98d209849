#include "result/combine.h"

#include "base/text.h"
#include "result/changed_files.h"
#include "result/warnings.h"

#include <string.h>

/* Moves an element to the end of another array, and leaves an empty one behind. */
#define MOVE(from, items, count) (*APPEND(items, count) = (from), memset(&(from), 0, sizeof(from)))

static bool same_host(const result_host *one, const result_host *other) {
    return text_same(one->name, other->name) && text_same(one->cpu, other->cpu);
}

/* The plan's hash does not cover a baseline's strategies, so their options are compared here. */
static bool same_setup(const result_strategy *one, const result_strategy *other) {
    bool same = text_same(one->function, other->function) && one->flags == other->flags &&
                text_same(one->command, other->command) && one->option_count == other->option_count;
    for (size_t i = 0; same && i < one->option_count; i++) {
        same = text_same(one->options[i].text, other->options[i].text);
    }
    return same;
}

static bool check_strategies(const result_set *one, const result_set *other, errmsg *error) {
    if (one->strategy_count != other->strategy_count) {
        return FAIL(error, "they have different strategies");
    }
    for (size_t i = 0; i < one->strategy_count; i++) {
        const result_strategy *mine = &one->strategies[i];
        const result_strategy *theirs = &other->strategies[i];
        if (!text_same(mine->label, theirs->label) || !text_same(mine->sha256, theirs->sha256)) {
            return FAIL(error, "they have different builds of %s", mine->label);
        }
        const char *changed = changed_files_find_build(mine, theirs);
        if (changed) {
            return FAIL(error, "they have different builds of %s, which %s uses", changed,
                        mine->label);
        }
        if (!same_setup(mine, theirs)) {
            return FAIL(error, "they have different options for %s", mine->label);
        }
    }
    return true;
}

/* A bisection lists more commits as it goes. */
static bool check_commits(const result_range *one, const result_range *other, errmsg *error) {
    bool same = one->total == other->total;
    for (size_t i = 0; same && i < LESSER(one->commit_count, other->commit_count); i++) {
        same = text_same(one->commits[i].commit, other->commits[i].commit);
    }
    return same || FAIL(error, "they have different commits; if a branch has moved since, give "
                               "the whole command again with the hashes of then");
}

static bool check_same_run(const result_set *one, const result_set *other, errmsg *error) {
    if (!text_same(one->command, other->command) || !text_same(one->version, other->version)) {
        return FAIL(error, "they come from different commands or versions of sbench");
    }
    if (one->settings.seed != other->settings.seed) {
        return FAIL(error, "they have different seeds");
    }
    if (!text_same(one->plan_sha256, other->plan_sha256)) {
        return FAIL(error, "they have different configs, settings or options");
    }
    if (one->range.total) {
        return check_commits(&one->range, &other->range, error);
    }
    return (one->shards == other->shards ||
            FAIL(error, "they split the run into different numbers of shards")) &&
           check_strategies(one, other, error);
}

bool combine_is_same_run(const result_set *one, const result_set *other) {
    return one->shard == other->shard && check_same_run(one, other, IGNORE_ERROR);
}

static void name_host(char **slot, const result_host *host) {
    if (!*slot) {
        *slot = mem_format("%s (%s)", host->name ? host->name : "?", host->cpu ? host->cpu : "?");
    }
}

static void name_hosts(result_set *part) {
    for (size_t i = 0; i < part->dataset_count; i++) {
        name_host(&part->datasets[i].host, &part->host);
    }
    for (size_t i = 0; i < part->entry_count; i++) {
        name_host(&part->entries[i].host, &part->host);
    }
}

void combine_name_hosts(result_set *result) {
    if (result_has_several_hosts(result)) {
        name_hosts(result);
    }
}

static bool check_shard(const result_set *shards, const strings *names, size_t index,
                        errmsg *error) {
    const result_set *shard = &shards[index];
    const char *name = names->items[index];
    if (!shard->shard || shard->shard > shard->shards) {
        return FAIL(error, "%s is no shard: it was not made with --shard", name);
    }
    if (shard->interrupted) {
        return FAIL(error, "%s is unfinished; finish it with --resume", name);
    }
    /* Against each earlier one, since the first need not list a file that two others share. */
    for (size_t i = 0; i < index; i++) {
        const bool lists_files =
            FIND(one, shards[i].strategies, shards[i].strategy_count, one->file_count);
        if ((i == 0 || lists_files) && !check_same_run(&shards[i], shard, error)) {
            return FAIL_WITHIN(error, "%s and %s are not shards of one run", names->items[i], name);
        }
    }
    const result_set *twin = FIND(earlier, shards, index, earlier->shard == shard->shard);
    return !twin || FAIL(error, "shard %ju/%ju is repeated: %s and %s", (uintmax_t)shard->shard,
                         (uintmax_t)shard->shards, names->items[twin - shards], name);
}

static int by_shard(const void *left, const void *right) {
    return COMPARE(((const result_set *)left)->shard, ((const result_set *)right)->shard);
}

static int by_number(const void *left, const void *right) {
    return COMPARE(((const result_dataset *)left)->number, ((const result_dataset *)right)->number);
}

/* Moves the entries of one dataset, or with NULL those of the generators. With `compared` it moves
 * the comparisons and their sides, and otherwise the other entries. */
static void move_dataset(result_set *to, result_set *from, const char *dataset, bool compared) {
    for (EACH(entry, from->entries, from->entry_count)) {
        if (entry->strategy && result_entry_is_of(entry, dataset) && !entry->side == !compared) {
            MOVE(*entry, to->entries, to->entry_count);
        }
    }
    for (size_t i = 0; compared && i < from->comparison_count; i++) {
        if (from->comparisons[i].new_label && text_same(from->comparisons[i].dataset, dataset)) {
            MOVE(from->comparisons[i], to->comparisons, to->comparison_count);
        }
    }
}

/* Keeps the order of a single run: comparisons before rankings, and generators last in each. */
static void move_all(result_set *to, result_set *parts, size_t count) {
    for (int compared = 1; compared >= 0; compared--) {
        for (size_t group = 0; group <= to->dataset_count; group++) {
            const char *label = group < to->dataset_count ? to->datasets[group].label : NULL;
            for (size_t i = 0; i < count; i++) {
                move_dataset(to, &parts[i], label, compared);
            }
        }
    }
}

/* Moves everything but the entries and comparisons from the first shard to the whole. */
static void take_description(result_set *whole, result_set *first) {
    *whole = *first;
    *first = (result_set){.entries = whole->entries,
                          .entry_count = whole->entry_count,
                          .comparisons = whole->comparisons,
                          .comparison_count = whole->comparison_count};
    whole->entries = NULL;
    whole->comparisons = NULL;
    whole->entry_count = whole->comparison_count = 0;
    whole->shard = whole->shards = 0;
    strings_free(&whole->arguments);
}

/* Takes over what qualifies a part of the result. */
static void take_warnings(result_set *whole, const result_set *part) {
    strings_add_all(&whole->warnings, &part->warnings);
    strings_add_all(&whole->not_isolated, &part->not_isolated);
    whole->strict |= part->strict;
    changed_files_warn(whole, part);
}

static void join(result_set *whole, result_set *shards, size_t count) {
    const bool hosts_differ = FIND(shard, shards, count, !same_host(&shard->host, &shards->host));
    for (size_t i = 0; hosts_differ && i < count; i++) {
        name_hosts(&shards[i]);
    }
    for (EACH(shard, shards, count)) {
        warnings_remove_derived(shard);
    }
    take_description(whole, shards);
    for (result_set *shard = shards + 1; shard < shards + count; shard++) {
        for (size_t i = 0; i < shard->dataset_count; i++) {
            MOVE(shard->datasets[i], whole->datasets, whole->dataset_count);
        }
        strings_add_all(&whole->vanished, &shard->vanished);
        take_warnings(whole, shard);
        whole->wall_ns += shard->wall_ns;
    }
    if (whole->dataset_count) {
        qsort(whole->datasets, whole->dataset_count, sizeof *whole->datasets, by_number);
    }
    move_all(whole, shards, count);
    combine_name_hosts(whole);
    warnings_add_derived(whole);
}

bool combine_shards(result_set *whole, result_set *shards, const strings *names, errmsg *error) {
    for (size_t i = 0; i < names->count; i++) {
        if (!check_shard(shards, names, i, error)) {
            return false;
        }
    }
    qsort(shards, names->count, sizeof *shards, by_shard);
    if (names->count < shards->shards) {
        size_t first = 0;
        while (first < names->count && shards[first].shard == first + 1) {
            first++;
        }
        const uint64_t missing = shards->shards - names->count;
        return FAIL(error, "shard %zu/%ju is missing%s", first + 1, (uintmax_t)shards->shards,
                    missing > 1 ? ", and so are others" : "");
    }
    join(whole, shards, names->count);
    return true;
}

static bool check_datasets(const result_set *now, const result_set *earlier, errmsg *error) {
    for (EACH(before, earlier->datasets, earlier->dataset_count)) {
        const result_dataset *set = result_find_dataset(now, before->label);
        if (!set || !text_same(set->sha256, before->sha256)) {
            return FAIL(error, "they have different puzzles in %s", before->label);
        }
    }
    return true;
}

static bool is_finished(const result_set *result, const char *dataset) {
    const result_dataset *set = result_find_dataset(result, dataset);
    return set && set->finished;
}

/* On another machine, an unfinished dataset is measured again in full, as are the generators. */
static void drop_unfinished_datasets(result_set *earlier) {
    name_hosts(earlier);
    for (size_t i = 0; i < earlier->entry_count; i++) {
        if (!is_finished(earlier, earlier->entries[i].dataset)) {
            result_entry_free(&earlier->entries[i]);
        }
    }
    for (size_t i = 0; i < earlier->comparison_count; i++) {
        if (!is_finished(earlier, earlier->comparisons[i].dataset)) {
            result_comparison_free(&earlier->comparisons[i]);
        }
    }
}

static void take_finished(result_set *now, result_set *earlier) {
    warnings_remove_derived(earlier);
    take_warnings(now, earlier);
    if (!same_host(&now->host, &earlier->host)) {
        drop_unfinished_datasets(earlier);
    }
    for (EACH(set, now->datasets, now->dataset_count)) {
        const result_dataset *before = result_find_dataset(earlier, set->label);
        if (before && before->finished) {
            set->finished = true;
            mem_replace(&set->host, before->host);
        }
    }
    /* A generator that failed to make a dataset has just run again, so `now` has its entry. */
    for (EACH(entry, earlier->entries, earlier->entry_count)) {
        if (entry->strategy && !entry->dataset && !entry->side &&
            result_find(now, entry->strategy, NULL, NULL)) {
            result_entry_free(entry);
        }
    }
    move_all(now, earlier, 1);
    mem_replace(&now->started, earlier->started);
    now->wall_ns = earlier->wall_ns;
}

bool combine_resume(result_set *now, result_set *earlier, errmsg *error) {
    if (!check_same_run(now, earlier, error) ||
        (now->shard != earlier->shard && !FAIL(error, "they are different shards")) ||
        !check_datasets(now, earlier, error)) {
        return FAIL_WITHIN(error, "this run cannot continue the saved one");
    }
    if (now->range.total && earlier->interrupted && !same_host(&now->host, &earlier->host)) {
        return FAIL(error, "the saved run was on another machine, and all commits must be "
                           "measured on one");
    }
    if (earlier->interrupted && !now->range.total) {
        take_finished(now, earlier);
    } else {
        const result_set unmeasured = *now;
        *now = *earlier;
        *earlier = unmeasured;
        now->strict |= unmeasured.strict;
        changed_files_warn(now, earlier);
    }
    return true;
}
