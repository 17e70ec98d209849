/* Text goes from the source to one of three parsers, and puzzles go from there to the sink.
 * No parser ever asks for more text, so this file alone decides when to wait for a pipe. */
#include "dataset/reader.h"

#include "base/text.h"
#include "dataset/boards/line_kind.h"
#include "dataset/input/limits.h"
#include "dataset/input/source.h"
#include "dataset/nested/json.h"
#include "dataset/nested/xml.h"
#include "dataset/text/plain_and_csv.h"

#include <string.h>

#define SPACES " \t\r\n"

enum { TITLE_EVIDENCE = 16 << 10 }; /* bytes in which XML would have closed an element */

struct reader {
    source source;
    puzzle_sink sink;
    plain_parser *plain; /* at most one of these three is set */
    json_parser *json;
    xml_parser *xml;
    uint64_t nested_line; /* the line that the JSON or XML parser has reached */
    bool finished;        /* all the text has been parsed */
    uint64_t total_at_mark, received_at_mark, line_at_mark; /* when a puzzle was last seen */
};

/* "[Puzzle]", "[1] ..." and "[5, 3, 0, ...]" on one line are plain text. */
static bool looks_like_json(const char *text) {
    const char *next = text + 1 + strspn(text + 1, " \t");
    if (*text == '{') {
        return *next && strchr("\"'}\r\n", *next);
    }
    return *text == '[' && *next &&
           (strchr("\"'[]{\r\n", *next) || text_starts(next, "null") ||
            memmem(text, strcspn(text, "\r\n"), "null", 4));
}

static const char *skip_comments(const char *text) {
    while (*text && (*text == '`' || (strchr("#/", *text) && line_is_comment(text)))) {
        text += strcspn(text, "\r\n");
        text += strspn(text, SPACES);
    }
    return text;
}

/* "<board>" is a title, unless another tag follows it or something is closed. */
static bool looks_like_title(const char *text) {
    const char *end = text + strcspn(text, ">");
    const size_t length = strnlen(text, TITLE_EVIDENCE);
    return end[strspn(end, ">" SPACES)] != '<' && !memmem(text, length, "</", 2) &&
           !memmem(text, length, "/>", 2);
}

/* Chooses the parser by the first characters. Returns false if there are too few of them yet. */
static bool choose_parser(reader *self) {
    const buffer *text = &self->source.text;
    const char *start = text->data + strspn(text->data, SPACES);
    const char *content = skip_comments(start);
    const size_t left = text->length - (size_t)(content - text->data);
    const bool title = *start == '<' && looks_like_title(start);
    const bool too_few = title ? left < TITLE_EVIDENCE : left < 8 && !strpbrk(content, "\r\n");
    if (too_few && !self->source.text_ended && text->length < LIMIT_LINE_BYTES) {
        return false;
    }
    if (*start == '<' && !title) {
        self->xml = xml_parser_new(&self->sink, self->source.coding.unit > 1);
    } else if (looks_like_json(content)) {
        self->json = json_parser_new(&self->sink);
    } else {
        self->plain = plain_new(&self->sink);
    }
    return true;
}

/* Parses a little of the text at hand. Returns false if more text is needed first. */
static bool parse(reader *self) {
    source *input = &self->source;
    if (!self->plain && !self->json && !self->xml && !choose_parser(self)) {
        return false;
    }
    if (self->plain) {
        const source_status got = plain_parse(self->plain, input);
        self->finished = got == SOURCE_END;
        return got != SOURCE_WAIT;
    }
    size_t size = 0;
    const char *text = source_peek(input, &size);
    if (!size && !input->text_ended) {
        return false;
    }
    self->nested_line = self->json ? json_parser_feed(self->json, text, size, input->text_ended)
                                   : xml_parser_feed(self->xml, text, size, input->text_ended);
    source_pass(input, size, 0);
    self->finished = input->text_ended;
    return true;
}

static bool has_output(const reader *self) {
    return self->sink.ready || self->sink.failed || self->finished;
}

/* Reads more text. Returns false past a limit, or if it would have to wait and `wait` is false. */
static bool refill(reader *self, bool wait) {
    puzzle_sink *sink = &self->sink;
    const uint64_t line = self->nested_line ? self->nested_line : self->source.line + 1;
    if (sink->total != self->total_at_mark) {
        self->total_at_mark = sink->total;
        self->received_at_mark = self->source.received;
        self->line_at_mark = self->source.line;
    }
    if (self->source.line - self->line_at_mark > LIMIT_NO_PUZZLE_LINES ||
        (self->source.received - self->received_at_mark) >> 20 >= LIMIT_NO_PUZZLE_MB) {
        return sink_fail(sink, line,
                         "no puzzle within the limit of %d MB of text, or the limit of %d lines",
                         LIMIT_NO_PUZZLE_MB, LIMIT_NO_PUZZLE_LINES);
    }
    errmsg why;
    source_status got = source_fill(&self->source, false, &why);
    if (got == SOURCE_WAIT && self->plain) {
        plain_pause(self->plain);
    }
    if (got == SOURCE_WAIT && wait && !has_output(self)) {
        got = source_fill(&self->source, true, &why);
    }
    if (got == SOURCE_FAILED) {
        sink_fail(sink, line, "%s", why.text);
    }
    return got != SOURCE_WAIT;
}

/* Parses until there is a puzzle, a failure or the end. False if it stopped to avoid waiting. */
static bool advance(reader *self, bool wait) {
    while (!has_output(self) && (parse(self) || refill(self, wait))) {
    }
    return has_output(self);
}

reader *reader_open(const char *path, const read_options *options, errmsg *error) {
    reader *self = mem_alloc(1, sizeof *self);
    puzzle_sink *sink = &self->sink;
    if (sink_start(sink, strcmp(path, "-") == 0 ? "standard input" : path, options, error) &&
        source_open(&self->source, path, error)) {
        advance(self, true);
        if (sink->ready) {
            return self;
        }
        *error = sink->error;
        if (!sink->failed) {
            error_set(error, "%s holds no puzzles%s", sink->name, sink->hint ? sink->hint : "");
        }
    }
    reader_close(self);
    return NULL;
}

void reader_close(reader *self) {
    if (self) {
        plain_free(self->plain);
        json_parser_free(self->json);
        xml_parser_free(self->xml);
        source_close(&self->source);
        sink_free(&self->sink);
        free(self);
    }
}

geometry reader_shape(const reader *self) {
    return self->sink.shape;
}

const char *reader_name(const reader *self) {
    return self->sink.name;
}

bool reader_append(reader *self, uint32_t most, uint8_t *puzzles, uint64_t *lines, bool *solved,
                   uint32_t *count, errmsg *error) {
    puzzle_sink *sink = &self->sink;
    sink->output = (sink_output){puzzles, lines, solved, *count, most};
    while (sink->output.room) {
        if (self->plain && !has_output(self) && !sink->count) {
            plain_fast_lines(self->plain, &self->source);
        }
        if (!sink->output.room || !advance(self, sink->output.room == most) || !sink->ready) {
            break;
        }
        sink_deliver(sink);
    }
    const bool reached_failure = sink->failed && sink->output.room;
    *count = sink->output.count;
    sink->output = (sink_output){0};
    return !reached_failure || FAIL(error, "%s", sink->error.text);
}

bool reader_would_wait(reader *self) {
    return !advance(self, false);
}
