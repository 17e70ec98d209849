/* Sampling this process by a timer's signal: where it is, and now and then its whole stack. Signal
 * handlers belong to the process, so there is only one sampler. */
#pragma once

#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum sampler_clock {
    /* Can take a sample every few microseconds, but only of the calling thread, and its signal
     * would cut a sleep short. */
    SAMPLER_WALL_CLOCK,
    /* Samples whichever thread runs, and none that sleeps, but only at the kernel's ticks. */
    SAMPLER_PROCESSOR_CLOCK,
} sampler_clock;

enum { SAMPLER_MOST_FRAMES = 256 };

/* A sample is one word with this header, and then a word for each address, innermost first. The
 * address of a caller lies within its call instruction. */
typedef struct sample_header {
    uint16_t frames;
    uint16_t has_stack; /* else there is one frame, and its callers are not known */
    uint32_t weight;    /* the gaps that it stands for; a long system call takes several */
} sample_header;

/* Samples are kept only while this is set. */
extern volatile sig_atomic_t sampler_keeps;

/* Samples until sampler_stop, with about `gap_ns` of work between samples if the clock and the
 * machine allow that. If it cannot, there will be no samples. A process must keep to one clock. */
void sampler_start(sampler_clock clock, uint64_t gap_ns);
void sampler_stop(void);

/* Moves as many whole samples as fit out of a stopped sampler, and returns their words. */
size_t sampler_take(uint64_t *words, size_t most);
