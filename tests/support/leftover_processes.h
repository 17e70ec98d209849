/* Finding what a run left running. Its processes inherit a mark, however they detach themselves. */
#ifndef TESTS_SUPPORT_LEFTOVER_PROCESSES_H
#define TESTS_SUPPORT_LEFTOVER_PROCESSES_H

#define MARKED "env MARKED_RUN=\"$PWD\" "

/* A zombie, which awaits a slow init, has no environment and counts as gone. */
#define NO_PROCESS_LEFT "test -z \"$(grep -lszxF \"MARKED_RUN=$PWD\" /proc/[0-9]*/environ)\""

#endif
