/* The calls that led to a fatal signal, as addresses. The dying process records them itself, so
 * that costs nothing until it dies. */
#pragma once

#include <stdint.h>

enum { CRASH_STACK_FRAMES = 128, CRASH_STACK_FILES = 12, CRASH_STACK_PATH = 512 };

typedef struct crash_frame {
    uint64_t address;     /* in its file; for a caller, within the call instruction */
    uint32_t file;        /* an index of `files`; any other number for code that lies in no file */
    uint32_t interrupted; /* whether a signal came here, so that it is no call */
} crash_frame;

typedef struct crash_stack {
    uint32_t count;
    uint32_t overflowed;                             /* whether the main thread ran out of stack */
    crash_frame frames[CRASH_STACK_FRAMES];          /* innermost first */
    char files[CRASH_STACK_FILES][CRASH_STACK_PATH]; /* the first, of sbench itself, is empty */
} crash_stack;

/* From now on, a fatal signal fills `record` before it ends this process. The record must be
 * zeroed, and in memory that another process shares. A sanitizer's handlers stay in place. */
void crash_stack_catch(crash_stack *record);

/* Makes a record safe to read, whatever a damaged process put in it. */
void crash_stack_sanitize(crash_stack *self);
