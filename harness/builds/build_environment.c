#include "builds/build_environment.h"

#include "base/path.h"
#include "base/text.h"
#include "os/files.h"
#include "os/machine.h"
#include "os/process/script.h"

#include <fnmatch.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A makefile can read any variable, so all count but these, which differ from one terminal or CI
 * job to the next. One that is missing here only costs a build. */
#define PASSING_VARIABLES                                                                         \
    "_ PWD OLDPWD SHLVL TERM* COLORTERM NO_COLOR COLUMNS LINES DISPLAY WAYLAND_* WINDOWID TMUX* " \
    "STY SSH_* DBUS_* XDG_* VSCODE_* GNOME_* VTE_* KITTY_* LS_COLORS HOSTNAME TMPDIR GIT_* "      \
    "SBENCH_* GITHUB_* RUNNER_* ACTIONS_* INVOCATION_ID JOURNAL_STREAM SYSTEMD_EXEC_PID CI_* "    \
    "GITLAB_* SLURM*"

#define TOOL_NAMES                                                                               \
    "cc c++ *gcc *gcc-[0-9]* *g++ *g++-[0-9]* clang clang++ clang-[0-9]* clang++-[0-9]* ic[cx] " \
    "icp[cx] tcc gfortran* rustc go zig javac dotnet ghc nim as ld ld.* cmake"

static bool matches(const strings *patterns, const char *name) {
    return FIND(pattern, patterns->items, patterns->count, fnmatch(*pattern, name, 0) == 0);
}

/* An upgrade, or another choice among the system's alternatives, changes the file. */
static void add_program(buffer *key, const char *path) {
    struct stat status;
    if (stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0) {
        buffer_format(key, "%s %jd %jd.%ld\n", path, (intmax_t)status.st_size,
                      (intmax_t)status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
    }
}

static void add_tools_on_path(buffer *key) {
    AUTO(strings) tools = text_split(TOOL_NAMES, " ");
    AUTO(strings) folders = text_split(getenv("PATH"), ":");
    for (EACH(folder, folders.items, folders.count)) {
        AUTO(strings) names = files_list(*folder);
        for (EACH(name, names.items, names.count)) {
            AUTO_FREE char *path = matches(&tools, *name) ? path_join(*folder, *name) : NULL;
            if (path) {
                add_program(key, path);
            }
        }
    }
}

/* Such as the compiler in CC=/opt/bin/mycc, in a variable or in the command. */
static void add_named_programs(buffer *key, const char *text) {
    AUTO(strings) words = text_split(text, " \t\n=\"';&");
    for (EACH(word, words.items, words.count)) {
        AUTO_FREE char *found = strchr(*word, '/') ? NULL : machine_find_program(*word);
        if (found || **word == '/') {
            add_program(key, found ? found : *word);
        }
    }
}

static int by_text(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

void build_environment_describe(const char *command, buffer *key) {
    AUTO(strings) passing = text_split(PASSING_VARIABLES, " ");
    AUTO(strings) variables = {0};
    strings_add(&variables, command);
    for (char **variable = environ; *variable; variable++) {
        AUTO_FREE char *name = mem_slice(*variable, strcspn(*variable, "="));
        if (!matches(&passing, name) || strstr(command, name[1] ? name : "$_")) {
            strings_add(&variables, *variable);
        }
    }
    qsort(variables.items, variables.count, sizeof *variables.items, by_text);
    for (EACH(variable, variables.items, variables.count)) {
        buffer_add(key, *variable, strlen(*variable) + 1);
        add_named_programs(key, *variable);
    }
    add_tools_on_path(key);
    /* With rustup, the file on PATH stays the same when the compiler behind it changes. */
    script_run("rustc -V", "/", NULL, key, IGNORE_ERROR);
    AUTO_FREE char *processor = machine_cpu(); /* for -march=native */
    buffer_text(key, processor);
}
