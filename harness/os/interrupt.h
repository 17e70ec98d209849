/* Termination signals set a flag, so that a run can save what it has before it ends. */
#pragma once

#include <stdbool.h>

/* From now on SIGINT, SIGTERM and SIGHUP set the flag and break blocking calls. */
void interrupt_catch(void);
bool interrupt_pending(void);

/* If a signal was caught, dies of it, as a calling shell expects. */
void interrupt_deliver(void);
