#include "dataset/nested/json.h"

#include "base/text.h"
#include "dataset/boards/variants.h"
#include "dataset/input/limits.h"
#include "dataset/nested/tree.h"

#include <ctype.h>
#include <string.h>

typedef enum state { BETWEEN, IN_WORD, IN_STRING, IN_ESCAPE, IN_COMMENT } state;

/* What an object expects next. A list is always at WANT_VALUE. */
typedef enum want { WANT_VALUE, WANT_KEY, WANT_COLON } want;

struct json_parser {
    puzzle_sink *sink;
    tree *tree;
    uint64_t line;
    char previous;
    state state;
    want want;
    bool after_value; /* so a comma may follow */
    char quote;
    char escape[6];
    size_t escape_length;
    buffer text;
    buffer key;
    char closers[LIMIT_NESTING + 2]; /* from 1 */
    size_t depth;
};

json_parser *json_parser_new(puzzle_sink *sink) {
    json_parser *self = mem_alloc(1, sizeof *self);
    *self = (json_parser){.sink = sink, .tree = tree_new(sink), .line = 1};
    buffer_reserve(&self->text, 1);
    buffer_reserve(&self->key, 1);
    return self;
}

void json_parser_free(json_parser *self) {
    if (self) {
        tree_free(self->tree);
        buffer_free(&self->text);
        buffer_free(&self->key);
        free(self);
    }
}

static void refuse(json_parser *self, const char *what) {
    sink_fail(self->sink, self->line, "this is not valid JSON: %s", what);
}

static bool in_object(const json_parser *self) {
    return self->closers[self->depth] == '}';
}

static void end_value(json_parser *self) {
    self->want = in_object(self) ? WANT_KEY : WANT_VALUE;
    self->after_value = true;
}

static void end_text(json_parser *self) {
    self->state = BETWEEN;
    if (self->want == WANT_COLON) {
        refuse(self, "a key has no colon after it");
    } else if (self->want == WANT_KEY) {
        buffer_cut(&self->key, 0);
        buffer_add(&self->key, self->text.data, self->text.length);
        self->want = WANT_COLON;
        self->after_value = false;
    } else {
        tree_value(self->tree, in_object(self) ? self->key.data : NULL, self->text.data,
                   self->line);
        end_value(self);
    }
    buffer_cut(&self->text, 0);
}

static void take_escape(json_parser *self, char next) {
    self->escape[self->escape_length++] = next;
    self->escape[self->escape_length] = '\0';
    if (self->escape[0] != 'u') {
        buffer_char(&self->text, (char)(strchr("nrtbf", next) ? ' ' : next));
    } else if (self->escape_length > 1 && !isxdigit((uint8_t)next)) {
        refuse(self, "\\u needs four hexadecimal digits");
    } else if (self->escape_length < 5) {
        return;
    } else {
        text_add_character(&self->text, (uint32_t)strtoul(self->escape + 1, NULL, 16));
    }
    self->state = IN_STRING;
}

static void take_bracket(json_parser *self, char next) {
    if (next == '[' || next == '{') {
        if (self->want != WANT_VALUE) {
            refuse(self, "a value in an object has no key");
        }
        tree_open(self->tree, in_object(self) ? self->key.data : NULL, next == '[', self->line);
        self->closers[++self->depth] = next == '[' ? ']' : '}';
        self->want = next == '[' ? WANT_VALUE : WANT_KEY;
        self->after_value = false;
    } else if (next != self->closers[self->depth]) {
        refuse(self, "a bracket closes nothing that is open");
    } else if (in_object(self) && self->want != WANT_KEY) {
        refuse(self, "a key has no value");
    } else {
        tree_close(self->tree);
        self->depth--;
        end_value(self);
    }
}

static bool ends_word(char next) {
    return (uint8_t)next <= ' ' || (!isdigit((uint8_t)next) && strchr(",:[]{}\"", next));
}

static void take_between(json_parser *self, char next) {
    if (next == '"' || next == '\'') {
        self->state = IN_STRING;
        self->quote = next;
    } else if (next == '#' || next == '/' || next == '`') {
        self->state = IN_COMMENT;
    } else if (!ends_word(next)) {
        self->state = IN_WORD;
        buffer_char(&self->text, next);
    } else if (next == ',' && self->after_value) {
        self->after_value = false;
    } else if (next == ':' && self->want == WANT_COLON) {
        self->want = WANT_VALUE;
    } else if (next == ',' || next == ':') {
        refuse(self, next == ',' ? "a comma follows no value" : "a colon follows no key");
    } else if ((uint8_t)next > ' ') {
        take_bracket(self, next);
    }
}

static void take(json_parser *self, char next) {
    const bool line_end = next == '\n' || next == '\r';
    if (self->state == IN_WORD && ends_word(next)) {
        end_text(self);
    }
    if (!next) {
        refuse(self, "it holds a NUL byte");
    } else if (self->state == BETWEEN) {
        take_between(self, next);
    } else if (self->state == IN_COMMENT) {
        buffer_char(&self->text, next);
        if (line_end) {
            variants_check_text(self->sink, self->line, self->text.data);
            buffer_cut(&self->text, 0);
            self->state = BETWEEN;
        }
    } else if (line_end) {
        refuse(self, "a string is not closed on its line");
    } else if (self->state == IN_ESCAPE) {
        take_escape(self, next);
    } else if (self->state == IN_STRING && next == self->quote) {
        end_text(self);
    } else if (self->state == IN_STRING && next == '\\') {
        self->state = IN_ESCAPE;
        self->escape_length = 0;
    } else {
        buffer_char(&self->text, next);
    }
    if (self->text.length > LIMIT_LINE_BYTES) {
        sink_fail(self->sink, self->line, "a string is longer than the limit of %d MB",
                  LIMIT_LINE_MB);
    }
    self->line += line_end && !(next == '\n' && self->previous == '\r');
    self->previous = next;
}

uint64_t json_parser_feed(json_parser *self, const char *text, size_t size, bool last) {
    for (size_t i = 0; i < size && !self->sink->failed; i++) {
        take(self, text[i]);
        if (self->state == IN_STRING) {
            const size_t plain = strcspn(text + i + 1, "\"'\\\r\n");
            buffer_add(&self->text, text + i + 1, plain);
            i += plain;
        }
    }
    if (last && !self->sink->failed) {
        if (self->depth || self->state == IN_STRING || self->state == IN_ESCAPE) {
            sink_damage(self->sink, self->line - (self->previous == '\n'), "the JSON is cut short");
        } else {
            take(self, '\n');
        }
    }
    return self->line;
}
