/* Reads a file or a pipe a piece at a time, unpacks it if it is gzip, and turns it into UTF-8. */
#pragma once

#include "base/encoding.h"

#include <zlib.h>

typedef enum source_status { SOURCE_DATA, SOURCE_WAIT, SOURCE_END, SOURCE_FAILED } source_status;

typedef struct source {
    buffer text;
    size_t used;       /* how much of `text` has been taken */
    uint64_t line;     /* the number of the last line taken */
    uint64_t received; /* bytes of text so far */
    bool text_ended;   /* no more text will follow that in `text` */
    encoding coding;   /* its unit is 0 until the first bytes are in */

    int descriptor;
    bool owned;   /* the descriptor is ours to close; standard input is not */
    bool regular; /* it is a regular file, so reading never waits */
    bool file_ended;
    bool after_return; /* the last line ended in CR, so an LF may still belong to it */
    size_t searched;   /* bytes after `used` that are known to hold no line end */
    buffer coded;      /* bytes that have yet to be turned into UTF-8 */

    bool zipped;
    bool between_members;
    z_stream zip;
    buffer packed;
    uint64_t unpacked;
    uint64_t unproductive; /* gzip bytes read since they last gave any text */
} source;

/* `path` may be "-". */
bool source_open(source *self, const char *path, errmsg *error);
void source_close(source *self);

/* Drops the text that has been taken, and adds more. Gives SOURCE_WAIT only if `wait` is false. */
source_status source_fill(source *self, bool wait, errmsg *error);

/* Takes a line from the text at hand, without its LF, CRLF or CR. The caller may change it in
 * place. SOURCE_WAIT means that no whole line is there, so source_fill must be called first. */
source_status source_line(source *self, char **line, size_t *length, errmsg *error);

/* Returns all the text at hand, which ends in a NUL. source_pass then takes a part of it. */
char *source_peek(source *self, size_t *size);
void source_pass(source *self, size_t bytes, uint64_t lines);
