/* Making one result of several: the shards of a run, or a run and its continuation. A dataset's
 * entries always come from one machine, so no ratio compares two machines. */
#pragma once

#include "result/result.h"

/* Refuses missing, repeated, unfinished and mismatched shards. `names` are for messages. It takes
 * parts of the shards, which still need freeing. */
bool combine_shards(result_set *whole, result_set *shards, const strings *names, errmsg *error);

/* Whether both are of the same plan, strategies and shard. */
bool combine_is_same_run(const result_set *one, const result_set *other);

/* Moves what `earlier` has finished into a result that is about to be measured. Refuses if the two
 * are not of the same plan, plugins and puzzles. If `earlier` is finished, it replaces `now`. */
bool combine_resume(result_set *now, result_set *earlier, errmsg *error);

/* If any entry names its machine, this makes the others name the result's machine. */
void combine_name_hosts(result_set *result);
