#include "os/sampling/signal_context.h"

#include <setjmp.h>
#include <signal.h>
#include <string.h>
#include <ucontext.h>
#include <unwind.h>

#if defined(__x86_64__)
uint64_t signal_context_address(const void *context) {
    return (uint64_t)((const ucontext_t *)context)->uc_mcontext.gregs[REG_RIP];
}

/* The syscall instruction leaves its end in RCX. It has 2 bytes, and a restart goes back to it. */
bool signal_context_in_system_call(const void *context) {
    const uint64_t end = (uint64_t)((const ucontext_t *)context)->uc_mcontext.gregs[REG_RCX];
    return end == signal_context_address(context) || end == signal_context_address(context) + 2;
}

enum { REGISTER_BYTES = (REG_RIP + 1) * sizeof(greg_t) };

static const void *registers_of(const void *context) {
    return ((const ucontext_t *)context)->uc_mcontext.gregs;
}
#elif defined(__aarch64__)
uint64_t signal_context_address(const void *context) {
    return ((const ucontext_t *)context)->uc_mcontext.pc;
}

bool signal_context_in_system_call(const void *context) {
    const uint32_t svc = 0xD4000001;
    const uint32_t *next = (const uint32_t *)signal_context_address(context);
    return next[0] == svc || ((uintptr_t)next % 4096 && next[-1] == svc);
}

enum { REGISTER_BYTES = 33 * sizeof(uint64_t) }; /* x0 to x30, which sp and pc follow */

static const void *registers_of(const void *context) {
    return (const char *)context + offsetof(ucontext_t, uc_mcontext.regs);
}
#else
uint64_t signal_context_address(const void *context) {
    (void)context;
    return 0;
}

bool signal_context_in_system_call(const void *context) {
    (void)context;
    return false;
}

enum { REGISTER_BYTES = sizeof(mcontext_t) };

static const void *registers_of(const void *context) {
    return &((const ucontext_t *)context)->uc_mcontext;
}
#endif

bool signal_context_repeats(const void *context) {
    static char last[REGISTER_BYTES];
    const bool same = memcmp(last, registers_of(context), sizeof last) == 0;
    memcpy(last, registers_of(context), sizeof last);
    return same;
}

typedef struct unwinding {
    uint64_t start; /* the frames before this one are the handler's */
    bool has_started;
    uint64_t *callers;
    size_t count;
    size_t most;
    sigjmp_buf escape;
} unwinding;

static _Thread_local unwinding *volatile under_way;
static struct sigaction previous;

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *frame, void *data) {
    unwinding *self = data;
    const uint64_t address = _Unwind_GetIP(frame);
    if (self->has_started && address) {
        self->callers[self->count++] = address - 1;
    }
    self->has_started |= address == self->start;
    return self->count < self->most ? _URC_NO_REASON : _URC_END_OF_STACK;
}

size_t signal_context_callers(const void *context, uint64_t *callers, size_t most) {
    unwinding state = {.start = signal_context_address(context), .most = most};
    state.callers = callers;
    under_way = &state;
    if (!sigsetjmp(state.escape, 0)) {
        _Unwind_Backtrace(add_frame, &state);
    }
    const size_t count = under_way->count;
    under_way = NULL;
    return count;
}

/* A real fault comes again as soon as this returns, and then meets the previous handler. */
static void on_fault(int number, siginfo_t *info, void *context) {
    (void)context;
    if (under_way) {
        siglongjmp(under_way->escape, 1);
    }
    sigaction(number, &previous, NULL);
    if (info->si_code <= 0) {
        raise(number);
    }
}

void signal_context_guard_begin(void) {
    const struct sigaction guard = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    sigaction(SIGSEGV, &guard, &previous);
}

void signal_context_guard_end(void) {
    struct sigaction present;
    if (sigaction(SIGSEGV, NULL, &present) == 0 && present.sa_sigaction == on_fault) {
        sigaction(SIGSEGV, &previous, NULL);
    }
}
