#include "os/sampling/hardware_counters.h"

#include <linux/perf_event.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

const char *const hardware_counter_names[] = {"instructions", "cycles", "branch_misses"};

/* They form a group, which the first one switches and reads. */
bool hardware_counters_open(hardware_counters *self) {
    static const uint64_t events[] = {PERF_COUNT_HW_INSTRUCTIONS, PERF_COUNT_HW_CPU_CYCLES,
                                      PERF_COUNT_HW_BRANCH_MISSES};
    for (self->open_count = 0; self->open_count < HARDWARE_COUNTERS; self->open_count++) {
        const bool is_first = self->open_count == 0;
        struct perf_event_attr event = {
            .type = PERF_TYPE_HARDWARE,
            .size = sizeof event,
            .config = events[self->open_count],
            .read_format =
                PERF_FORMAT_GROUP | PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING,
            .disabled = is_first,
            .exclude_kernel = true,
            .exclude_hv = true,
        };
        const int fd = (int)syscall(SYS_perf_event_open, &event, 0, -1,
                                    is_first ? -1 : self->fds[0], PERF_FLAG_FD_CLOEXEC);
        if (fd < 0) {
            return false;
        }
        self->fds[self->open_count] = fd;
    }
    return true;
}

void hardware_counters_close(hardware_counters *self) {
    while (self->open_count) {
        close(self->fds[--self->open_count]);
    }
}

void hardware_counters_switch(const hardware_counters *self, bool on) {
    ioctl(self->fds[0], on ? PERF_EVENT_IOC_ENABLE : PERF_EVENT_IOC_DISABLE, 0);
}

bool hardware_counters_read(const hardware_counters *self, uint64_t counts[HARDWARE_COUNTERS]) {
    struct {
        uint64_t count;
        uint64_t enabled_ns;
        uint64_t running_ns;
        uint64_t counts[HARDWARE_COUNTERS];
    } group = {0};
    const bool whole = read(self->fds[0], &group, sizeof group) == (ssize_t)sizeof group &&
                       group.running_ns && group.running_ns == group.enabled_ns;
    memcpy(counts, group.counts, sizeof group.counts);
    return whole;
}
