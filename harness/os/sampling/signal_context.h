/* What a signal has interrupted. `context` is the third argument of its handler, and all of this
 * may be called there. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The address of the next instruction, or 0 on processors other than x86-64 and aarch64. */
uint64_t signal_context_address(const void *context);

/* Whether the signal came at the end of a system call. */
bool signal_context_in_system_call(const void *context);

/* Whether the registers are as at the last call of this, as they are if no instruction has run. */
bool signal_context_repeats(const void *context);

/* Gives an address within each call that led there, innermost first, and returns their number. */
size_t signal_context_callers(const void *context, uint64_t *callers, size_t most);

/* Code with wrong unwinding tables can lead the unwinder to any address. Between these two calls,
 * that only ends the list of callers. Every other fault goes where it went before. */
void signal_context_guard_begin(void);
void signal_context_guard_end(void);
