#include "builds/build_paths.h"

#include "base/path.h"
#include "base/text.h"
#include "builds/fresh_tree.h"

#include <string.h>
#include <unistd.h>

#define PATH_ENDS " \t\n'\":;,*()&|<>`"
#define NAME_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_"

typedef enum text_kind { SEARCH_PATH, OTHER_VARIABLE, SHELL_COMMAND } text_kind;

typedef struct cursor {
    const char *at;
    char quote; /* the one that is open in a shell command, or NUL */
} cursor;

/* Reads ~, $NAME or ${NAME}. A variable that names a place in the working tree is led itself. */
static bool read_variable(const checkout *tree, cursor *place, buffer *out) {
    const bool home = *place->at == '~' && !place->quote && !out->length;
    if (!home && (*place->at != '$' || place->quote == '\'')) {
        return false;
    }
    const bool braces = place->at[1] == '{';
    const char *start = place->at + 1 + braces;
    const char *end = start + strspn(start, NAME_LETTERS);
    AUTO_FREE char *name = home ? mem_text("HOME") : mem_slice(start, (size_t)(end - start));
    const char *value = getenv(name);
    if (!value || (braces && *end != '}') || (home && end > start) || text_ends(name, "PWD") ||
        (path_is_within(value, tree->working_tree) && !checkout_leaves_variable(name))) {
        return false;
    }
    buffer_text(out, value);
    place->at = end + braces;
    return true;
}

/* Moves past one character or variable, and adds what it stands for. */
static void step(const checkout *tree, text_kind kind, cursor *place, buffer *out) {
    const char next = *place->at;
    if (kind == SHELL_COMMAND) {
        if (place->quote ? next == place->quote : strchr("'\"", next) != NULL) {
            place->quote = (char)(place->quote ? '\0' : next);
            place->at++;
            return;
        }
        if (read_variable(tree, place, out)) {
            return;
        }
        place->at += next == '\\' && place->quote != '\'' && place->at[1];
    }
    buffer_char(out, *place->at++);
}

/* If a path into the working tree starts here, this moves past it and returns it. The part up to
 * the working tree may hold spaces and links. */
static char *take_path(const checkout *tree, text_kind kind, cursor *place) {
    AUTO(buffer) path = {0};
    for (cursor end = *place; *end.at;) {
        step(tree, kind, &end, &path);
        if (!path.length || *path.data != '/') {
            return NULL;
        }
        AUTO_FREE char *real = strchr("/" PATH_ENDS, *end.at) ? realpath(path.data, NULL) : NULL;
        if (real && path_is_within(real, tree->working_tree)) {
            const int rest = (int)strcspn(end.at, kind == SEARCH_PATH ? ":" : "\\$?[{" PATH_ENDS);
            char *whole = mem_format("%s%.*s", real, rest, end.at);
            AUTO_FREE char *plain = path_normal(whole);
            if (path_is_within(plain, tree->working_tree)) {
                *place = (cursor){end.at + rest, end.quote};
                return whole;
            }
            free(whole);
        } else if (!real && *end.at == '/') {
            return NULL;
        }
    }
    return NULL;
}

/* What git ignores may be an input or the place for an output, and a copy serves both. A search
 * path is only read, so it needs none. A compiler or a large installation would not work as one. */
static char *lead_path(const checkout *tree, text_kind kind, const char *path) {
    AUTO_FREE char *led = checkout_counterpart(tree, path);
    if (kind == SEARCH_PATH) {
        return mem_format("%s:%s", led, path);
    }
    if (access(led, F_OK) == 0 || access(path, F_OK) != 0) {
        return mem_text(led);
    }
    const bool is_program = path_is_regular(path) && access(path, X_OK) == 0;
    const bool copied = (kind == SHELL_COMMAND || !is_program) && fresh_tree_copy_old(path, led);
    return mem_text(copied || kind == SHELL_COMMAND ? led : path);
}

static void add_quote(buffer *out, char quote) {
    buffer_add(out, &quote, quote != '\0');
}

static char *lead_text(const checkout *tree, text_kind kind, const char *text) {
    buffer out = {0};
    for (cursor place = {text, '\0'}; *place.at;) {
        const cursor start = place;
        AUTO_FREE char *path =
            checkout_may_start_path(text, place.at) ? take_path(tree, kind, &place) : NULL;
        AUTO_FREE char *led = path ? lead_path(tree, kind, path) : NULL;
        AUTO(buffer) word = {0};
        if (!led) {
            step(tree, kind, &place, &word);
            buffer_add(&out, start.at, (size_t)(place.at - start.at));
        } else if (kind == SHELL_COMMAND) {
            text_add_word(&word, led);
            add_quote(&out, start.quote);
            buffer_text(&out, word.data);
            add_quote(&out, place.quote);
        } else {
            buffer_text(&out, led);
        }
    }
    return buffer_take(&out);
}

/* A name such as SOLVER_PATH may stand for one folder, which cannot be made a list. */
static bool is_search_path(const char *name, const char *value) {
    return text_ends(name, "PATH") && (strchr(value, ':') || checkout_is_compilers_path(name) ||
                                       text_same(name, "PKG_CONFIG_PATH"));
}

/* Git's own variables would aim it at the user's index, so the build does not get them back. */
void build_paths_lead_environment(const checkout *tree, buffer *script) {
    for (char **variable = environ; *variable; variable++) {
        const size_t length = strspn(*variable, NAME_LETTERS);
        AUTO_FREE char *name = mem_slice(*variable, length);
        if ((*variable)[length] != '=' || checkout_leaves_variable(name) ||
            text_starts(name, "GIT_")) {
            continue;
        }
        const char *value = *variable + length + 1;
        AUTO_FREE char *led =
            lead_text(tree, is_search_path(name, value) ? SEARCH_PATH : OTHER_VARIABLE, value);
        if (!text_same(led, value)) {
            AUTO(buffer) word = {0};
            text_add_word(&word, led);
            buffer_format(script, "export %s=%s; ", name, word.data);
        }
    }
}

char *build_paths_lead_command(const checkout *tree, const char *command) {
    return lead_text(tree, SHELL_COMMAND, command);
}
