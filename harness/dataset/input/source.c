#include "dataset/input/source.h"

#include "base/path.h"
#include "base/text.h"
#include "dataset/input/limits.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define FAILURE(error, ...) (error_set(error, __VA_ARGS__), SOURCE_FAILED)

enum { PIECE = 64 << 10, GZIP_ONLY = 16 + MAX_WBITS };

bool source_open(source *self, const char *path, errmsg *error) {
    const bool standard = strcmp(path, "-") == 0;
    const int descriptor = standard ? STDIN_FILENO : path_open(path, error);
    if (descriptor < 0) {
        return false;
    }
    *self = (source){.descriptor = descriptor, .owned = !standard};
    struct stat facts;
    self->regular = fstat(descriptor, &facts) == 0 && S_ISREG(facts.st_mode);
    buffer_reserve(&self->text, PIECE);
    return true;
}

void source_close(source *self) {
    if (self->owned) {
        close(self->descriptor);
    }
    inflateEnd(&self->zip);
    buffer_free(&self->text);
    buffer_free(&self->coded);
    buffer_free(&self->packed);
}

static void drop_front(buffer *bytes, size_t count) {
    if (count && bytes->data) {
        memmove(bytes->data, bytes->data + count, bytes->length - count);
        buffer_cut(bytes, bytes->length - count);
    }
}

static source_status read_file(source *self, buffer *into, bool wait, errmsg *error) {
    if (self->file_ended) {
        return SOURCE_END;
    }
    struct pollfd input = {.fd = self->descriptor, .events = POLLIN};
    const int ready = self->regular ? 1 : poll(&input, 1, wait ? -1 : 0);
    if (ready == 0) {
        return SOURCE_WAIT;
    }
    const ssize_t got = ready < 0 ? -1 : read(input.fd, buffer_reserve(into, PIECE), PIECE);
    if (got < 0) {
        return FAILURE(error, "cannot read on: %s", strerror(errno));
    }
    buffer_commit(into, (size_t)got);
    self->file_ended = got == 0;
    return got ? SOURCE_DATA : SOURCE_END;
}

/* A gzip file may be several, joined with cat, and may be padded with zeros. */
static source_status unpack(source *self, buffer *into, bool wait, errmsg *error) {
    for (;;) {
        const size_t at_hand = self->packed.length;
        if (self->between_members) {
            const char *next = FIND(byte, self->packed.data, at_hand, *byte);
            drop_front(&self->packed, next ? (size_t)(next - self->packed.data) : at_hand);
            self->between_members = !next || inflateReset(&self->zip) != Z_OK;
        }
        self->zip.next_in = (Bytef *)self->packed.data;
        self->zip.avail_in = (uInt)self->packed.length;
        self->zip.next_out = (Bytef *)buffer_reserve(into, PIECE);
        self->zip.avail_out = PIECE;
        const int code = self->between_members ? Z_STREAM_END : inflate(&self->zip, Z_NO_FLUSH);
        const size_t made = PIECE - self->zip.avail_out;
        buffer_commit(into, made);
        drop_front(&self->packed, self->packed.length - self->zip.avail_in);
        self->between_members = code == Z_STREAM_END;
        self->unpacked += made;
        if (code != Z_OK && code != Z_STREAM_END && code != Z_BUF_ERROR) {
            return FAILURE(error, "the gzip data is damaged: %s",
                           self->zip.msg ? self->zip.msg : zError(code));
        }
        if (self->unpacked >> 30 >= LIMIT_UNPACKED_GB) {
            return FAILURE(error, "the gzip data expands beyond the limit of %d GB",
                           LIMIT_UNPACKED_GB);
        }
        self->unproductive = made ? 0 : self->unproductive + at_hand - self->packed.length;
        if (self->unproductive >> 20 >= LIMIT_NO_PUZZLE_MB) {
            return FAILURE(error, "no text within the limit of %d MB of gzip data",
                           LIMIT_NO_PUZZLE_MB);
        }
        if (made) {
            return SOURCE_DATA;
        }
        const source_status got =
            self->packed.length ? SOURCE_DATA : read_file(self, &self->packed, wait, error);
        if (got == SOURCE_END && !self->between_members) {
            return FAILURE(error, "the gzip data is cut short");
        }
        if (got != SOURCE_DATA) {
            return got;
        }
    }
}

static source_status read_bytes(source *self, buffer *into, bool wait, errmsg *error) {
    return (self->zipped ? unpack : read_file)(self, into, wait, error);
}

static bool refuse_other_formats(const buffer *bytes, errmsg *error) {
    static const struct format {
        const char *magic;
        const char *advice;
    } formats[] = {
        {"PK\3\4", "a zip archive or a workbook; unpack it, or save the sheet as CSV"},
        {"\xD0\xCF\x11\xE0", "an Office document; save it as CSV or plain text"},
        {"BZh", "bzip2 data; pipe it through bzcat"},
        {"\xFD\x37zX", "xz data; pipe it through xzcat"},
        {"\x28\xB5\x2F\xFD", "zstd data; pipe it through zstdcat"},
        {"\x1F\x8B", "gzip data inside gzip data; pipe it through zcat"},
        {"version https://git-lfs", "a Git LFS pointer; fetch the file with git lfs pull"},
        {"%PDF", "a PDF document, not a text file"},
        {"{\\rt", "an RTF document; save it as plain text"},
    };
    const struct format *found =
        FIND(format, formats, COUNT_OF(formats), text_starts(buffer_string(bytes), format->magic));
    return !found || FAIL(error, "this is %s", found->advice);
}

/* Reads enough to tell how the file is packed and encoded. */
static source_status begin(source *self, bool wait, errmsg *error) {
    for (source_status got = SOURCE_DATA;
         got != SOURCE_END && self->coded.length < ENCODING_EVIDENCE;) {
        got = read_bytes(self, &self->coded, wait, error);
        if (got == SOURCE_WAIT || got == SOURCE_FAILED) {
            return got;
        }
        if (!self->zipped && text_starts(buffer_string(&self->coded), "\x1F\x8B")) {
            if (inflateInit2(&self->zip, GZIP_ONLY) != Z_OK) {
                return FAILURE(error, "zlib cannot start");
            }
            self->zipped = true;
            self->packed = self->coded;
            self->coded = (buffer){0};
        }
    }
    if (!refuse_other_formats(&self->coded, error)) {
        return SOURCE_FAILED;
    }
    self->coding = encoding_detect(buffer_string(&self->coded), self->coded.length);
    drop_front(&self->coded, self->coding.mark);
    return SOURCE_DATA;
}

static source_status read_text(source *self, bool wait, errmsg *error) {
    if (self->coding.unit == 1) {
        return read_bytes(self, &self->text, wait, error);
    }
    const source_status got =
        self->coding.unit ? read_bytes(self, &self->coded, wait, error) : begin(self, wait, error);
    if (got == SOURCE_DATA) {
        drop_front(&self->coded, encoding_decode(self->coding, buffer_string(&self->coded),
                                                 self->coded.length, &self->text));
    }
    /* Tools that know nothing of UTF-16 append a line end or a Ctrl-Z as a single byte. */
    if (got == SOURCE_END && strspn(buffer_string(&self->coded), "\r\n\x1A") < self->coded.length) {
        return FAILURE(error, "the file ends in the middle of a character");
    }
    return got;
}

source_status source_fill(source *self, bool wait, errmsg *error) {
    drop_front(&self->text, self->used);
    self->used = 0;
    const size_t before = self->text.length;
    const source_status got = read_text(self, wait, error);
    self->received += self->text.length - before;
    self->text_ended = got == SOURCE_END;
    return got;
}

char *source_peek(source *self, size_t *size) {
    if (self->after_return && self->used < self->text.length) {
        self->used += self->text.data[self->used] == '\n';
        self->after_return = false;
    }
    *size = self->text.length - self->used;
    return self->text.data + self->used;
}

void source_pass(source *self, size_t bytes, uint64_t lines) {
    self->used += bytes;
    self->line += lines;
    self->searched = bytes ? 0 : self->searched;
}

source_status source_line(source *self, char **line, size_t *length, errmsg *error) {
    size_t left = 0;
    char *start = source_peek(self, &left);
    const size_t end = self->searched + strcspn(start + self->searched, "\r\n");
    if (end > LIMIT_LINE_BYTES) {
        return FAILURE(error, "the line is longer than the limit of %d MB", LIMIT_LINE_MB);
    }
    if (end < left && !start[end]) {
        return FAILURE(error, "this is not a text file: it holds a NUL byte");
    }
    if (end == left && (!self->text_ended || !left)) {
        self->searched = end;
        return self->text_ended ? SOURCE_END : SOURCE_WAIT;
    }
    self->after_return = start[end] == '\r';
    self->used += end + (end < left);
    self->searched = 0;
    self->line++;
    start[end] = '\0';
    *line = start;
    *length = end;
    return SOURCE_DATA;
}
