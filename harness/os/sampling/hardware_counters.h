/* The processor's counts of what the calling thread does outside the kernel. Most virtual machines
 * and containers have none. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { HARDWARE_COUNTERS = 3 };

extern const char *const hardware_counter_names[HARDWARE_COUNTERS];

typedef struct hardware_counters {
    int fds[HARDWARE_COUNTERS];
    int open_count;
} hardware_counters;

/* False if this machine does not give all of them. Close them either way. They start switched off.
 */
bool hardware_counters_open(hardware_counters *self);
void hardware_counters_close(hardware_counters *self);

void hardware_counters_switch(const hardware_counters *self, bool on);

/* False if they have not counted throughout, because others needed the processor's counters. */
bool hardware_counters_read(const hardware_counters *self, uint64_t counts[HARDWARE_COUNTERS]);
