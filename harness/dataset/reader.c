/* Text flows from the source into one of three parsers, and puzzles from there into the harvest.
 * No parser ever asks for more text, so this file alone decides when to wait for a pipe. */
#include "dataset/reader.h"

#include "base/text.h"
#include "dataset/bounds.h"
#include "dataset/json.h"
#include "dataset/plain.h"
#include "dataset/source.h"
#include "dataset/titles.h"
#include "dataset/xml.h"

#include <string.h>

#define SPACES " \t\r\n"

struct reader {
    source source;
    harvest harvest;
    plain *plain; /* at most one of these three is set */
    json_feed *json;
    xml_feed *xml;
    bool drained;                                           /* the source has no more text */
    bool finished;                                          /* and all of it has been parsed */
    uint64_t total_at_mark, received_at_mark, line_at_mark; /* when a puzzle was last seen */
};

static uint64_t current_line(const reader *self) {
    return self->json  ? json_feed_line(self->json)
           : self->xml ? xml_feed_line(self->xml)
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
    const bool tagged = *start == '#' && !title_is_comment(start);
    if (left < 8 && !tagged && !strpbrk(content, "\r\n") && !self->drained &&
        text->length < LIMIT_LINE_BYTES) {
        return false;
    }
    if (*start == '<') {
        self->xml = xml_feed_new(&self->harvest, self->source.coding.unit > 1);
    } else if (!tagged && looks_like_json(content)) {
        self->json = json_feed_new(&self->harvest);
    } else {
        self->plain = plain_new(&self->harvest);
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
        if (!size && !self->drained) {
            return false;
        }
        if (self->json) {
            json_feed_text(self->json, text, size, self->drained);
        } else {
            xml_feed_text(self->xml, text, size, self->drained);
        }
        input->used += size;
        self->finished = self->drained;
        return true;
    }
    const size_t grid = plain_sprint_grid(self->plain, text, size, input->line + 1);
    if (grid) {
        source_pass(input, grid, self->harvest.shape.side);
        return true;
    }
    errmsg why;
    const flow got = source_line(input, self->drained, &text, &size, &why);
    if (got == FLOW_DATA) {
        plain_line(self->plain, text, size, input->line);
    } else if (got == FLOW_END) {
        plain_end(self->plain);
        self->finished = true;
    } else if (got == FLOW_FAILED) {
        harvest_fail(&self->harvest, current_line(self), "%s", why.text);
    }
    return got != FLOW_WAIT;
}

static bool has_news(const reader *self) {
    return self->harvest.ready || self->harvest.failed || self->finished;
}

/* Gets more text; false if that would mean waiting, and `wait` forbids it. */
static bool refill(reader *self, bool wait) {
    harvest *out = &self->harvest;
    if (out->total != self->total_at_mark) {
        self->total_at_mark = out->total;
        self->received_at_mark = self->source.received;
        self->line_at_mark = self->source.line;
    }
    if (self->source.line - self->line_at_mark > LIMIT_BARREN_LINES) {
        harvest_fail(out, current_line(self), "no puzzle within the limit of %d lines",
                     LIMIT_BARREN_LINES);
        return true;
    }
    if ((self->source.received - self->received_at_mark) >> 20 >= LIMIT_BARREN_MB) {
        harvest_fail(out, current_line(self), "no puzzle within the limit of %d MB of text",
                     LIMIT_BARREN_MB);
        return true;
    }
    errmsg why;
    flow got = source_fill(&self->source, false, &why);
    if (got == FLOW_WAIT && self->plain) {
        plain_pause(self->plain);
    }
    if (got == FLOW_WAIT && wait && !has_news(self)) {
        got = source_fill(&self->source, true, &why);
    }
    if (got == FLOW_FAILED) {
        harvest_fail(out, current_line(self), "%s", why.text);
    }
    self->drained = got == FLOW_END;
    return got != FLOW_WAIT;
}

/* Works until there is a puzzle, a failure or the end; false if it stopped to avoid waiting. */
static bool advance(reader *self, bool wait) {
    while (!has_news(self) && (parse(self) || refill(self, wait))) {
    }
    return has_news(self);
}

reader *reader_open(const char *path, const read_options *options, errmsg *error) {
    reader *self = mem_alloc(1, sizeof *self);
    harvest *out = &self->harvest;
    if (!harvest_start(out, strcmp(path, "-") == 0 ? "standard input" : path, options, error) ||
        !source_open(&self->source, path, error)) {
        harvest_free(out);
        free(self);
        return NULL;
    }
    advance(self, true);
    if (out->ready) {
        return self;
    }
    if (out->failed) {
        *error = out->error;
    } else {
        error_set(error, "%s holds no puzzles", out->name);
    }
    reader_close(self);
    return NULL;
}

void reader_close(reader *self) {
    if (self) {
        plain_free(self->plain);
        json_feed_free(self->json);
        xml_feed_free(self->xml);
        source_close(&self->source);
        harvest_free(&self->harvest);
        free(self);
    }
}

geometry reader_shape(const reader *self) {
    return self->harvest.shape;
}

const char *reader_name(const reader *self) {
    return self->harvest.name;
}

/* The bulk of a large file goes straight from the source's text to the caller. */
static uint32_t sprint(reader *self, uint32_t most, uint8_t *puzzles, uint64_t *lines,
                       bool *solved) {
    source *input = &self->source;
    if (!self->plain || has_news(self) || self->harvest.count) {
        return 0;
    }
    source_finish_line_end(input);
    size_t used = 0;
    const uint32_t count =
        plain_sprint(self->plain, input->text.data + input->used, input->text.length - input->used,
                     most, puzzles, solved, &used);
    for (uint32_t i = 0; i < count; i++) {
        lines[i] = input->line + 1 + i;
    }
    source_pass(input, used, count);
    return count;
}

bool reader_append(reader *self, uint32_t most, uint8_t *puzzles, uint64_t *lines, bool *solved,
                   uint32_t *count, errmsg *error) {
    harvest *out = &self->harvest;
    const uint32_t start = *count;
    out->caller_solved = solved;
    out->caller_start = out->delivered - start;
    bool ok = true;
    while (*count - start < most) {
        const uint32_t room = most - (*count - start);
        uint8_t *next = puzzles + (size_t)*count * out->shape.cells;
        bool *next_solved = solved ? solved + *count : NULL;
        uint32_t got = sprint(self, room, next, lines + *count, next_solved);
        if (!got && advance(self, *count == start)) {
            got = harvest_take(out, room, next, lines + *count, next_solved);
            ok = got || !out->failed || FAIL(error, "%s", out->error.text);
        }
        if (!got) {
            break;
        }
        *count += got;
    }
    out->caller_solved = NULL;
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
