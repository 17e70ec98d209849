/* Running the real programs as a user would: in a scratch folder, through the shell.
 *
 *     SCRATCH_SUITE(list);
 *
 *     Test(list, names_the_bundled_plugins) {
 *         const ran listed = shell("sbench list");
 *         expect_exit(listed, 0);
 *         expect_text(listed.out, "dlx");
 *     }
 *
 * Whatever these functions return lives until the test ends, and is not the caller's to free. */
#pragma once

#include "base/error.h"

#include <criterion/criterion.h>
#include <string.h>
#include <sys/types.h>

/* Each test of such a suite starts in an empty folder, with the built programs first in PATH. */
#define SCRATCH_SUITE(name) TestSuite(name, .init = scratch_enter, .fini = scratch_leave)
void scratch_enter(void);
void scratch_leave(void);

/* Has `release` called on `thing` when the test ends, and returns `thing`. */
void *scratch_keep(void *thing, void (*release)(void *));
PRINTF_LIKE(1) const char *scratch_text(const char *format, ...);

PRINTF_LIKE(2) void write_file(const char *path, const char *format, ...); /* and its folders */
const char *read_file(const char *path);

/* The path of a file in $SBENCH_SHARED. Skips the test if that is not set. */
const char *shared_file(const char *name);

typedef struct ran {
    const char *command;
    int code; /* 128 + N after signal N, as in the shell */
    const char *out;
    const char *err;
} ran;

/* Runs a command to its end, with nothing on standard input. A hang fails the test. */
PRINTF_LIKE(1) ran shell(const char *format, ...);

/* The same in two steps. Start the command with "exec" to signal the program through `pid`, which
 * also names its process group. */
typedef struct shell_job {
    const char *command;
    pid_t pid;
} shell_job;

PRINTF_LIKE(1) shell_job shell_start(const char *format, ...);
ran shell_finish(shell_job started);

/* Repeats a command until it succeeds; false if it has not within half a minute. */
PRINTF_LIKE(1) bool shell_eventually(const char *format, ...);

size_t count_lines(const char *text);

/* The text with one space for each run of white space, to find a phrase in a wrapped report. */
const char *unwrapped(const char *text);

#define expect_exit(run, wanted)                                                           \
    do {                                                                                   \
        const ran run_ = (run);                                                            \
        cr_assert(run_.code == (wanted), "exit %d, not %d: %s\n%.3000s%.3000s", run_.code, \
                  (wanted), run_.command, run_.out, run_.err);                             \
    } while (0)

#define expect_text(text, part)                                                              \
    do {                                                                                     \
        const char *text_ = (text);                                                          \
        cr_expect(strstr(text_, (part)), "\"%s\" is missing from:\n%.3000s", (part), text_); \
    } while (0)

#define expect_no_text(text, part) \
    cr_expect(!strstr((text), (part)), "\"%s\" is in:\n%.3000s", (part), (text))

/* Exit 2, nothing on standard output, and a message that holds `part`. */
#define expect_refusal(run, part)          \
    do {                                   \
        const ran refused_ = (run);        \
        expect_exit(refused_, 2);          \
        cr_expect_str_empty(refused_.out); \
        expect_text(refused_.err, part);   \
    } while (0)
