/* Running a worker under the tool of `replay --wrap`. */
#pragma once

#include "exec/plugin/channel.h"

/* Has the tool run a worker on the channel's recorded requests, and waits until it ends. The last
 * such worker counts. If it has answered, this gives true, and the channel has its last reply. */
bool wrapped_worker_run(channel *self, outcome *result);
