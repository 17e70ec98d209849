/* What is known of a crash beside its reason: the calls that led to it, and the end of what the
 * process printed. Looking up symbols is slow, so that waits until a crash is to be shown. */
#pragma once

#include "base/buffer.h"
#include "os/process/crash_stack.h"

struct strategy;

/* As a supervisor has them. Both are NULL if the crash left none. */
typedef struct crash_traces {
    const char *printed;
    const crash_stack *stack;
} crash_traces;

typedef struct crash_record crash_record;

/* The crashes of one strategy, each of which lives as long as the log. */
typedef struct crash_log crash_log;

NEVER_NULL crash_log *crash_log_new(const struct strategy *owner);
void crash_log_free(crash_log *self);

/* Keeps a copy of the traces. It gives NULL if there are none, or the log is full. */
const crash_record *crash_log_add(crash_log *self, crash_traces traces);

/* What the last call of crash_log_add gave. */
const crash_record *crash_log_last(const crash_log *self);

/* Both give a line for each item, and none for NULL. A backtrace starts with the innermost call,
 * and leaves out those of sbench and of a sanitizer. */
strings crash_backtrace(const crash_record *self);
strings crash_printed(const crash_record *self);
