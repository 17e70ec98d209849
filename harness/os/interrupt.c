#include "os/interrupt.h"

#include "os/pause.h"

#include <signal.h>
#include <stddef.h>

static volatile sig_atomic_t caught;

static void note_signal(int number) {
    caught = number;
}

void interrupt_catch(void) {
    const struct sigaction action = {.sa_handler = note_signal};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    pause_catch();
    struct sigaction hangup;
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) { /* not nohup */
        sigaction(SIGHUP, &action, NULL);
    }
}

bool interrupt_pending(void) {
    return caught != 0;
}

void interrupt_deliver(void) {
    if (caught) {
        signal(caught, SIG_DFL);
        raise(caught);
    }
}
