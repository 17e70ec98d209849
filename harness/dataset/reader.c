/* Text flows from the source into one of three parsers, and puzzles from there into the harvest.
 * No parser ever asks for more text, so this file alone decides when to wait for a pipe. */
#include "dataset/reader.h"

#include "base/text.h"
#include "dataset/boards/line_kind.h"
#include "dataset/input/limits.h"
#include "dataset/input/source.h"
#include "dataset/nested/json.h"
#include "dataset/nested/xml.h"
#include "dataset/text/plain.h"

#include <string.h>

#define SPACES " \t\r\n"

struct reader {
    source source;
    puzzle_sink sink;
    plain_parser *plain; /* at most one of these three is set */
    json_parser *json;
    xml_parser *xml;
    bool at_end;                                            /* the source has no more text */
    bool finished;                                          /* and all of it has been parsed */
    uint64_t total_at_mark, received_at_mark, line_at_mark; /* when a puzzle was last seen */
};

static uint64_t current_line(const reader *self) {
    return self->json  ? json_parser_line(self->json)
           : self->xml ? xml_parser_line(self->xml)
                       : self->source.line + 1;
}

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
    while (*text && (strchr("#`", *text) || text_starts(text, "//"))) {
        text += strcspn(text, "\r\n");
        text += strspn(text, SPACES);
    }
    return text;
}

/* Chooses the parser by the first characters, once there are enough of them. */
static bool choose_parser(reader *self) {
    const buffer *text = &self->source.text;
    const char *start = text->data + strspn(text->data, SPACES);
    const char *content = skip_comments(start);
    const size_t left = text->length - (size_t)(content - text->data);
    const bool starts_with_id = *start == '#' && !line_is_comment(start);
    if (left < 8 && !starts_with_id && !strpbrk(content, "\r\n") && !self->at_end &&
        text->length < LIMIT_LINE_BYTES) {
        return false;
    }
    if (*start == '<') {
        self->xml = xml_parser_new(&self->sink, self->source.coding.unit > 1);
    } else if (!starts_with_id && looks_like_json(content)) {
        self->json = json_parser_new(&self->sink);
    } else {
        self->plain = plain_new(&self->sink);
    }
    return true;
}

/* Parses a little of the text at hand; false if that takes more text. */
static bool parse(reader *self) {
    source *input = &self->source;
    if (!self->plain && !self->json && !self->xml && !choose_parser(self)) {
        return false;
    }
    source_finish_line_end(input);
    char *text = input->text.data + input->used;
    size_t size = input->text.length - input->used;
    if (!self->plain) {
        if (!size && !self->at_end) {
            return false;
        }
        if (self->json) {
            json_parser_feed(self->json, text, size, self->at_end);
        } else {
            xml_parser_feed(self->xml, text, size, self->at_end);
        }
        input->used += size;
        self->finished = self->at_end;
        return true;
    }
    const size_t grid = plain_fast_grid(self->plain, text, size, input->line + 1);
    if (grid) {
        source_pass(input, grid, self->sink.shape.side);
        return true;
    }
    errmsg why;
    const source_status got = source_line(input, self->at_end, &text, &size, &why);
    if (got == SOURCE_DATA) {
        plain_line(self->plain, text, size, input->line);
    } else if (got == SOURCE_END) {
        plain_end(self->plain);
        self->finished = true;
    } else if (got == SOURCE_FAILED) {
        sink_fail(&self->sink, current_line(self), "%s", why.text);
    }
    return got != SOURCE_WAIT;
}

static bool has_output(const reader *self) {
    return self->sink.ready || self->sink.failed || self->finished;
}

/* Gets more text; false if that would mean waiting, and `wait` forbids it. */
static bool refill(reader *self, bool wait) {
    puzzle_sink *sink = &self->sink;
    if (sink->total != self->total_at_mark) {
        self->total_at_mark = sink->total;
        self->received_at_mark = self->source.received;
        self->line_at_mark = self->source.line;
    }
    if (self->source.line - self->line_at_mark > LIMIT_NO_PUZZLE_LINES) {
        sink_fail(sink, current_line(self), "no puzzle within the limit of %d lines",
                  LIMIT_NO_PUZZLE_LINES);
        return true;
    }
    if ((self->source.received - self->received_at_mark) >> 20 >= LIMIT_NO_PUZZLE_MB) {
        sink_fail(sink, current_line(self), "no puzzle within the limit of %d MB of text",
                  LIMIT_NO_PUZZLE_MB);
        return true;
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
        sink_fail(sink, current_line(self), "%s", why.text);
    }
    self->at_end = got == SOURCE_END;
    return got != SOURCE_WAIT;
}

/* Works until there is a puzzle, a failure or the end; false if it stopped to avoid waiting. */
static bool advance(reader *self, bool wait) {
    while (!has_output(self) && (parse(self) || refill(self, wait))) {
    }
    return has_output(self);
}

reader *reader_open(const char *path, const read_options *options, errmsg *error) {
    reader *self = mem_alloc(1, sizeof *self);
    puzzle_sink *sink = &self->sink;
    if (!sink_start(sink, strcmp(path, "-") == 0 ? "standard input" : path, options, error) ||
        !source_open(&self->source, path, error)) {
        sink_free(sink);
        free(self);
        return NULL;
    }
    advance(self, true);
    if (sink->ready) {
        return self;
    }
    if (sink->failed) {
        *error = sink->error;
    } else {
        error_set(error, "%s holds no puzzles", sink->name);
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

/* The bulk of a large file goes straight from the source's text to the caller. */
static uint32_t read_fast(reader *self, uint32_t most, uint8_t *puzzles, uint64_t *lines,
                          bool *solved) {
    source *input = &self->source;
    if (!self->plain || has_output(self) || self->sink.count) {
        return 0;
    }
    source_finish_line_end(input);
    size_t used = 0;
    const uint32_t count =
        plain_fast_lines(self->plain, input->text.data + input->used,
                         input->text.length - input->used, most, puzzles, solved, &used);
    for (uint32_t i = 0; i < count; i++) {
        lines[i] = input->line + 1 + i;
    }
    source_pass(input, used, count);
    return count;
}

bool reader_append(reader *self, uint32_t most, uint8_t *puzzles, uint64_t *lines, bool *solved,
                   uint32_t *count, errmsg *error) {
    puzzle_sink *sink = &self->sink;
    const uint32_t start = *count;
    sink->caller_solved = solved;
    sink->caller_start = sink->delivered - start;
    bool ok = true;
    while (*count - start < most) {
        const uint32_t room = most - (*count - start);
        uint8_t *next = puzzles + (size_t)*count * sink->shape.cells;
        bool *next_solved = solved ? solved + *count : NULL;
        uint32_t got = read_fast(self, room, next, lines + *count, next_solved);
        if (!got && advance(self, *count == start)) {
            got = sink_take(sink, room, next, lines + *count, next_solved);
            ok = got || !sink->failed || FAIL(error, "%s", sink->error.text);
        }
        if (!got) {
            break;
        }
        *count += got;
    }
    sink->caller_solved = NULL;
    return ok;
}

bool reader_read(reader *self, uint32_t most, uint8_t *puzzles, uint64_t *lines, bool *solved,
                 uint32_t *count, errmsg *error) {
    *count = 0;
    return reader_append(self, most, puzzles, lines, solved, count, error);
}

bool reader_would_wait(reader *self) {
    return !advance(self, false);
}
