/* Which commit each strategy comes from. That need not be the config's: a plugin may have been
 * built in another clone or worktree. */
#pragma once

#include "measure/experiment.h"

/* Notes in the result the commit of the repository that holds each strategy's plugin or first
 * source. It leaves those of a gate, which knows them better. */
void origins_note(experiment *work);
