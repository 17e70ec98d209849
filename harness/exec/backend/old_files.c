#include "exec/backend/old_files.h"

#include "base/path.h"
#include "base/text.h"

#include <ctype.h>
#include <string.h>
#include <unistd.h>

#define LIBRARY_PATH "LD_LIBRARY_PATH"

char *checkout_counterpart(const checkout *self, const char *path) {
    return path_is_within(path, self->working_tree)
               ? mem_format("%s%s", self->folder, path + strlen(self->working_tree))
               : NULL;
}

char *checkout_path(const checkout *self, const char *path) {
    AUTO_FREE char *joined = path_join(self->config_folder, path);
    AUTO_FREE char *plain = path_normal(joined);
    AUTO_FREE char *real = path_absolute(joined);
    char *old = checkout_counterpart(self, plain);
    old = old ? old : checkout_counterpart(self, real);
    old = old ? old : mem_text(real);
    return old;
}

/* The path may reach the working tree through a link. */
static char *existing_counterpart(const checkout *self, const char *path) {
    AUTO_FREE char *real = path_absolute(path);
    char *old = checkout_counterpart(self, path);
    if (!old || access(old, F_OK) != 0) {
        free(old);
        AUTO_FREE char *alike = mem_format(text_ends(path, "/") ? "%s/" : "%s", real);
        old = checkout_counterpart(self, alike);
    }
    if (old && (access(old, F_OK) != 0 || path_is_within(real, self->folder) || !real[1])) {
        mem_replace(&old, NULL);
    }
    return old;
}

/* Adds the counterpart of the path that the text starts with, and returns how long that path is; or
 * returns 0. A path may hold spaces, so the longest reading comes first. */
static size_t lead_path(const checkout *self, const char *text, buffer *out) {
    static const char *const ends[] = {"", ":*", " \t'\":;,*"};
    const size_t top = text_starts(text, self->working_tree) ? strlen(self->working_tree) : 0;
    for (EACH(end, ends, COUNT_OF(ends))) {
        AUTO_FREE char *path = mem_slice(text, top + strcspn(text + top, *end));
        AUTO_FREE char *old = existing_counterpart(self, path);
        if (old) {
            buffer_text(out, old);
            return strlen(path);
        }
    }
    return 0;
}

static bool starts_word(const char *text, const char *at) {
    return at == text || strchr(" \t\n'\":;,=<>@(&|`", at[-1]);
}

bool checkout_may_start_path(const char *text, const char *at) {
    const char *flag = at;
    while (flag > text && isalpha((unsigned char)flag[-1])) {
        flag--;
    }
    return starts_word(text, at) || (flag > text && flag[-1] == '-' && starts_word(text, flag - 1));
}

char *checkout_lead_paths(const checkout *self, const char *text) {
    buffer out = {0};
    for (const char *at = text; *at;) {
        const size_t length =
            *at == '/' && checkout_may_start_path(text, at) ? lead_path(self, at, &out) : 0;
        if (!length) {
            buffer_char(&out, *at);
        }
        at += GREATER(length, 1);
    }
    return buffer_take(&out);
}

bool checkout_is_compilers_path(const char *name) {
    return text_same(name, "CPATH") || text_ends(name, "_INCLUDE_PATH") ||
           text_same(name, "LIBRARY_PATH") || text_same(name, "COMPILER_PATH");
}

/* The folders of a search path that the checkout has. A relative one counts only for a worker,
 * since a program or a compiler runs in the checkout already. */
static void add_counterparts(const checkout *self, bool for_worker, const char *list, buffer *out) {
    AUTO(strings) folders = text_split(list, ":");
    bool any = false;
    AUTO(buffer) all = {0};
    for (EACH(folder, folders.items, folders.count)) {
        AUTO_FREE char *path =
            **folder == '/' || !for_worker ? mem_text(*folder) : path_absolute(*folder);
        AUTO_FREE char *old = checkout_lead_paths(self, path);
        const bool moved = !text_same(old, path);
        buffer_join(&all, ":", moved ? old : *folder);
        any |= moved;
        if (moved &&
            strchr(list,
                   ':')) { /* What the checkout lacks is still found, and is reported as today's. */
            buffer_join(&all, ":", *folder);
        }
    }
    if (any) {
        buffer_join(out, ":", all.data);
    }
}

bool checkout_leaves_variable(const char *name) {
    static const char *const names[] = {"HOME", "TMPDIR", "TMP", "TEMP", "PWD", "OLDPWD", "_"};
    return text_starts(name, "XDG_") || FIND(one, names, COUNT_OF(names), text_same(*one, name));
}

static void lead_variable(const checkout *self, section *part, const char *name,
                          const strings *first) {
    const char *given = getenv(name);
    const char *value = given ? given : "";
    AUTO(buffer) led = {0};
    if (text_ends(name, "PATH") && (strchr(value, ':') || *value != '/')) {
        add_counterparts(self, !part->command && !checkout_is_compilers_path(name), value, &led);
    } else if (*value == '/' && !checkout_leaves_variable(name)) {
        AUTO_FREE char *old = checkout_lead_paths(self, value);
        buffer_text(&led, old);
    }
    AUTO(buffer) whole = {0};
    for (size_t i = 0; first && i < first->count; i++) {
        buffer_join(&whole, ":", first->items[i]);
    }
    if (*value) {
        buffer_join(&whole, ":", led.length ? led.data : value);
    }
    if (!text_same(buffer_string(&whole), value)) {
        strings_adopt(&part->environment, mem_format("%s=%s", name, whole.data));
    }
}

/* A checkout lacks what git ignores, such as a large table. The strategy then gets today's file,
 * with which it can still be compared. */
static char *lead_option(const checkout *self, const char *value) {
    if (self->config_folder && *self->working_tree) {
        AUTO_FREE char *today = path_join(self->config_folder, value);
        AUTO_FREE char *old = checkout_path(self, value);
        if (path_is_regular(today) && !path_exists(old)) {
            return mem_text(today);
        }
    }
    return checkout_lead_paths(self, value);
}

void checkout_lead_settings(const checkout *self, section *part, const strings *library_folders) {
    for (EACH(option, part->options, part->option_count)) {
        char *old = lead_option(self, option->value);
        free(option->value);
        option->value = old;
    }
    strings_free(&part->environment);
    lead_variable(self, part, LIBRARY_PATH, library_folders);
    for (char **variable = environ; *variable; variable++) {
        AUTO_FREE char *name = mem_slice(*variable, strcspn(*variable, "="));
        if (!text_same(name, LIBRARY_PATH)) {
            lead_variable(self, part, name, NULL);
        }
    }
}
