/* A clock that stands still while this process is stopped, as by Ctrl-Z, a job scheduler or a
 * frozen container. Only the main thread may use it. */
#pragma once

#include <stdint.h>

/* From now on, SIGCONT tells of a pause, however short. */
void pause_catch(void);

/* Monotonic nanoseconds, less all pauses. Freezing a container sends no signal, so more than a
 * second between two readings is a pause too. Whoever waits for longer must read it meanwhile. */
uint64_t pause_clock(void);

/* The length of all pauses so far. */
uint64_t pause_total_ns(void);
