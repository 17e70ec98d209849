/* Finding what a run left running. Its processes inherit a mark, however they detach themselves. */
#pragma once

#define MARKED "env MARKED_RUN=\"$PWD\" "

/* A zombie, which awaits a slow init, has no environment and counts as gone. */
#define NO_PROCESS_LEFT "test -z \"$(grep -lszxF \"MARKED_RUN=$PWD\" /proc/[0-9]*/environ)\""
