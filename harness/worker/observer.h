/* Sampling a call, or counting its instructions, when the parent asks for that. */
#pragma once

#include "protocol/messages.h"

/* Starts zeroed, and then observes nothing. */
typedef struct observer {
    observation_kind kind;
    hardware_counters counters;
} observer;

void observer_begin(observer *self, observation asked);
void observer_end(observer *self, call_info *info);

/* Only what the plugin does between a switch on and a switch off is observed. */
static inline void observer_switch(const observer *self, bool on) {
    if (self->kind == OBSERVE_COUNTERS) {
        hardware_counters_switch(&self->counters, on);
    } else if (self->kind != OBSERVE_NOTHING) {
        sampler_keeps = on;
    }
}

/* Hands over the next samples of the last call. */
void observer_take_samples(sample_batch *batch);
