#include "os/pause.h"

#include "os/clock.h"

#include <signal.h>
#include <stddef.h>

static volatile sig_atomic_t continued;
static uint64_t last_reading;
static uint64_t paused_ns;

static void note_continued(int number) {
    (void)number;
    continued = 1;
}

void pause_catch(void) {
    sigaction(SIGCONT, &(struct sigaction){.sa_handler = note_continued, .sa_flags = SA_RESTART},
              NULL);
}

uint64_t pause_clock(void) {
    uint64_t now = clock_now();
    if (continued || now - last_reading > SECOND) {
        continued = 0;
        now = clock_now(); /* The pause may have begun after the first reading. */
        paused_ns += last_reading ? now - last_reading : 0;
    }
    last_reading = now;
    return now - paused_ns;
}

uint64_t pause_total_ns(void) {
    pause_clock();
    return paused_ns;
}
