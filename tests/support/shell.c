#include "support/shell.h"

#include "base/path.h"
#include "os/clock.h"
#include "os/files.h"

#include <ctype.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define COMMAND_PATIENCE (180 * SECOND)
#define EVENTUAL_PATIENCE (30 * SECOND)

typedef struct kept {
    void *thing;
    void (*release)(void *);
} kept;

/* Criterion's fixtures take no argument, and it gives each test a process of its own. */
static struct {
    const char *root; /* holds the test's folder and the captured streams */
    kept *things;
    size_t count;
} scratch;

void *scratch_keep(void *thing, void (*release)(void *)) {
    *APPEND(scratch.things, scratch.count) = (kept){thing, release};
    return thing;
}

__attribute__((format(printf, 1, 0))) static char *formatted(const char *format, va_list values) {
    char *text = NULL;
    if (vasprintf(&text, format, values) < 0) {
        abort();
    }
    return scratch_keep(text, free);
}

/* Declares `text` as the calling function's `format`, filled in. */
#define FORMAT_INTO(text)                                                                        \
    va_list values;                                                                              \
    va_start(values, format);                                                                    \
    const char *const text = formatted(format, values); /* NOLINT(bugprone-macro-parentheses) */ \
    va_end(values)

const char *scratch_text(const char *format, ...) {
    FORMAT_INTO(text);
    return text;
}

void scratch_enter(void) {
    char *root = scratch_keep(mem_text(BUILD_DIR "/tests/scratch-XXXXXX"), free);
    scratch.root = mkdtemp(root);
    cr_assert_not_null(scratch.root);
    const char *folder = scratch_text("%s/work", root);
    errmsg error;
    cr_assert(files_make_folder(folder, &error) && chdir(folder) == 0);
    const char *path = getenv("PATH");
    setenv("PATH", scratch_text("%s:%s", BUILD_DIR, path ? path : "/usr/bin:/bin"), 1);
    unsetenv("SBENCH_PLUGIN_PATH");
    setenv("XDG_CACHE_HOME", scratch_text("%s/cache", root), 1);
}

void scratch_leave(void) {
    if (scratch.root) {
        files_remove_tree(scratch.root);
    }
    for (size_t i = 0; i < scratch.count; i++) {
        scratch.things[i].release(scratch.things[i].thing);
    }
    free(scratch.things);
    memset(&scratch, 0, sizeof scratch);
}

void write_file(const char *path, const char *format, ...) {
    FORMAT_INTO(text);
    errmsg error;
    cr_assert(files_make_folder(scratch_keep(path_folder(path), free), &error), "%s", error.text);
    FILE *file = fopen(path, "we");
    cr_assert(file && fputs(text, file) >= 0 && fclose(file) == 0, "cannot write %s", path);
}

const char *read_file(const char *path) {
    buffer content = {0};
    errmsg error;
    cr_assert(path_read(path, 1U << 30, &content, &error), "%s", error.text);
    return scratch_keep(buffer_take(&content), free);
}

const char *shared_file(const char *name) {
    const char *folder = getenv("SBENCH_SHARED");
    if (!folder || !*folder) {
        cr_skip_test("SBENCH_SHARED is not set");
    }
    return scratch_text("%s/%s", folder, name);
}

static const char *stream_path(pid_t pid, int stream) {
    return scratch_text("%s/%ld.%d", scratch.root, (long)pid, stream);
}

static _Noreturn void become_shell(const char *command) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    for (int number = 1; number < NSIG; number++) {
        signal(number, SIG_DFL);
    }
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++) {
        const int flags = O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC;
        dup2(open(stream_path(getpid(), stream), flags, 0600), stream);
    }
    execl("/bin/sh", "sh", "-c", command, (char *)NULL);
    _exit(127);
}

shell_job shell_start(const char *format, ...) {
    FORMAT_INTO(command);
    cr_assert_not_null(scratch.root, "declare the suite with SCRATCH_SUITE");
    const pid_t pid = fork();
    if (pid == 0) {
        become_shell(command);
    }
    cr_assert_gt(pid, 0);
    return (shell_job){command, pid};
}

ran shell_finish(shell_job started) {
    const uint64_t deadline = clock_now() + COMMAND_PATIENCE;
    int status = 0;
    while (waitpid(started.pid, &status, WNOHANG) != started.pid) {
        if (clock_now() > deadline) {
            kill(-started.pid, SIGKILL);
            cr_assert_fail("this hangs: %s", started.command);
        }
        usleep(1000);
    }
    return (ran){started.command, WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                 read_file(stream_path(started.pid, STDOUT_FILENO)),
                 read_file(stream_path(started.pid, STDERR_FILENO))};
}

ran shell(const char *format, ...) {
    FORMAT_INTO(command);
    return shell_finish(shell_start("%s", command));
}

bool shell_eventually(const char *format, ...) {
    FORMAT_INTO(command);
    for (const uint64_t start = clock_now(); clock_now() - start < EVENTUAL_PATIENCE;) {
        if (shell("%s", command).code == 0) {
            return true;
        }
        usleep(20000);
    }
    return false;
}

size_t count_lines(const char *text) {
    size_t lines = 0;
    for (; *text; text++) {
        lines += *text == '\n';
    }
    return lines;
}

const char *unwrapped(const char *text) {
    buffer flat = {0};
    for (; *text; text++) {
        if (!isspace((unsigned char)text[0])) {
            buffer_char(&flat, *text);
        } else if (!isspace((unsigned char)text[1])) {
            buffer_char(&flat, ' ');
        }
    }
    return scratch_keep(buffer_take(&flat), free);
}
