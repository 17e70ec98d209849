/* inih splits long lines, cuts section names short, joins indented lines to the one before, and is
 * silent on empty or repeated sections. So it reads through next_line, which counts the lines,
 * takes the section headers itself, and hands over only short, unindented ones. */
#include "config/config.h"

#include "base/encoding.h"
#include "base/parse.h"
#include "base/path.h"
#include "base/text.h"
#include "config/keys.h"
#include "config/sweep.h"

#include <ctype.h>
#include <ini.h>
#include <stdio.h>
#include <string.h>

enum { MAX_CONFIG_BYTES = 4 << 20, MAX_KEY = 100 };

typedef struct config_parser {
    plan *plan;
    const char *folder;
    const char *next;
    const char *end;
    unsigned line_number;
    char *line;
    char *origin;           /* "file:line" */
    const char *long_value; /* the line's value, if inih was given only its key */
    section *current;
    errmsg *error;
    bool failed;
} config_parser;

static void cut_comment(char *text) {
    for (; *text; text++) {
        if (isspace((unsigned char)text[0]) && text[1] == ';') {
            text[1] = '\0';
        }
    }
}

static bool read_kind(const char *name, section_kind *kind, errmsg *error) {
    int64_t index = 0;
    if (parse_choice(name, SECTION_KINDS, &index, error)) {
        *kind = (section_kind)index;
        return true;
    }
    suggestion nearest = {.typed = name};
    for (int i = SECTION_RUN; i <= SECTION_BUILD; i++) {
        suggestion_offer(&nearest, section_kind_name((section_kind)i));
    }
    error_prefix(error, "unknown kind of section");
    suggestion_append(&nearest, error);
    return false;
}

static bool check_label(section_kind kind, const char *label, errmsg *error) {
    const char *name = section_kind_name(kind);
    if (kind == SECTION_RUN || kind == SECTION_BUILD) {
        return !*label || FAIL(error, "[%s] takes no label", name);
    }
    if (!*label) {
        return FAIL(error, "[%s] needs a label, as in [%s mine]", name, name);
    }
    return strlen(label) <= PLAN_MAX_LABEL ||
           FAIL(error, "the label is longer than the limit of %d bytes", PLAN_MAX_LABEL);
}

/* The first ] that only a comment follows: both labels and comments may hold brackets. */
static char *header_end(char *header) {
    char *close = strchr(header, ']');
    while (close && !strchr(";#", close[1 + strspn(close + 1, " \t")])) {
        close = strchr(close + 1, ']');
    }
    return close;
}

static bool enter_section(config_parser *self, const char *name, const char *label) {
    section_kind kind = SECTION_RUN;
    if (!read_kind(name, &kind, self->error) || !check_label(kind, label, self->error)) {
        return false;
    }
    section *part = kind == SECTION_RUN ? &self->plan->run : plan_find(self->plan, kind, label);
    if (part && part->origin) {
        return FAIL(self->error, "[%s%s%s] is repeated; it first stands at %s", name,
                    *label ? " " : "", label, part->origin);
    }
    if (!part && self->plan->section_count == PLAN_MAX_SECTIONS) {
        return FAIL(self->error, "more than the limit of %d sections", PLAN_MAX_SECTIONS);
    }
    self->current = part ? part : plan_add(self->plan, kind, label, self->folder);
    self->current->origin = mem_text(self->origin);
    return true;
}

static bool open_section(config_parser *self, char *header) {
    cut_comment(header);
    char *close = header_end(header);
    if (!close) {
        return FAIL(self->error, "a section header is [KIND LABEL], alone on its line");
    }
    *close = '\0';
    char *name = text_trim(header + 1);
    char *label = name + strcspn(name, " \t");
    if (*label) {
        *label++ = '\0';
    }
    /* The label is cleaned here, so that it equals the one in a saved result or baseline. */
    AUTO_FREE char *clean = text_clean(text_trim(label));
    return enter_section(self, name, clean);
}

static bool pass_to_inih(config_parser *self, char *line, char *out, size_t size) {
    const size_t key_length = strcspn(line, "=:");
    if (!line[key_length] || key_length == 0) {
        return FAIL(self->error, "expected KEY = VALUE, a [section] or a ; comment, not \"%.60s\"",
                    line);
    }
    if (key_length > MAX_KEY) {
        return FAIL(self->error, "the key is longer than the limit of %d bytes", MAX_KEY);
    }
    if (strlen(line) + 2 > size) {
        cut_comment(line + key_length);
        self->long_value = text_trim(line + key_length + 1);
    }
    snprintf(out, size, "%.*s\n", (int)(self->long_value ? key_length + 1 : strlen(line)), line);
    return true;
}

static char *next_line(char *out, int size, void *context) {
    config_parser *self = context;
    if (self->failed || self->next == self->end) {
        return NULL;
    }
    const char *stop = self->next;
    while (stop < self->end && *stop != '\n' && *stop != '\r') {
        stop++;
    }
    const size_t length = (size_t)(stop - self->next);
    free(self->line);
    free(self->origin);
    self->line = mem_slice(self->next, length);
    self->origin = mem_format("%s:%u", self->plan->path, ++self->line_number);
    self->long_value = NULL;
    self->next = stop + (stop < self->end);
    self->next += self->next < self->end && stop[0] == '\r' && stop[1] == '\n';

    snprintf(out, (size_t)size, "\n");
    const bool binary = strlen(self->line) != length;
    char *line = text_trim(self->line);
    if (binary) {
        self->failed = !FAIL(self->error, "this is not a text file: it holds a NUL byte");
    } else if (*line == '[') {
        self->failed = !open_section(self, line);
    } else if (*line && *line != ';' && *line != '#') {
        self->failed = !pass_to_inih(self, line, out, (size_t)size);
    }
    return self->failed ? NULL : out;
}

static bool take_key(const config_parser *self, const char *key, const char *value) {
    if (!self->current) {
        return FAIL(self->error, "\"%s\" stands before any section; start with [run]", key);
    }
    if (keys_given(self->current, key)) {
        return FAIL(self->error, "the key \"%s\" is repeated in this section%s", key,
                    self->current->swept_count || text_starts(key, SWEEP_PREFIX)
                        ? "; a key has either one value or a sweep"
                        : "");
    }
    return keys_set(self->current, key, self->long_value ? self->long_value : value, self->origin,
                    self->error);
}

static int on_key(void *context, const char *ini_section, const char *key, const char *value) {
    (void)ini_section;
    config_parser *self = context;
    self->failed = !take_key(self, key, value);
    return !self->failed;
}

/* Text pasted from a web page has no-break spaces, which nobody can tell from spaces. */
static buffer decode(const char *bytes, size_t size) {
    const encoding coding = encoding_detect(bytes, size);
    buffer text = {0};
    buffer_reserve(&text, size);
    encoding_decode(coding, bytes + coding.mark, size - coding.mark, &text);
    size_t length = 0;
    for (size_t i = 0; i < text.length; i++) {
        if (text_starts(text.data + i, "\u00A0")) {
            text.data[++i] = ' ';
        }
        text.data[length++] = text.data[i];
    }
    while (length && text.data[length - 1] == CTRL_Z) {
        length--;
    }
    buffer_cut(&text, length);
    return text;
}

bool config_parse(plan *self, const char *path, const char *text, size_t size, errmsg *error) {
    AUTO(buffer) decoded = decode(text, size);
    mem_replace(&self->path, path);
    AUTO_FREE char *folder = path_folder(path);
    config_parser state = {.plan = self,
                           .folder = folder,
                           .next = buffer_string(&decoded),
                           .end = buffer_string(&decoded) + decoded.length,
                           .error = error};
    const int bad_line = ini_parse_stream(next_line, &state, on_key, &state);
    if (state.failed) {
        error_prefix(error, "%s", state.origin);
    } else if (bad_line) {
        error_set(error, "%s:%d: expected KEY = VALUE", path, bad_line);
    }
    free(state.line);
    free(state.origin);
    return !state.failed && !bad_line && sweep_expand(self, error);
}

bool config_load(plan *self, const char *path, errmsg *error) {
    AUTO(buffer) content = {0};
    return path_read(path, MAX_CONFIG_BYTES, &content, error) &&
           config_parse(self, path, buffer_string(&content), content.length, error);
}
