/* Telling how a text file is encoded, and turning it into UTF-8. */
#pragma once

#include "base/buffer.h"

#include <stdint.h>

enum { ENCODING_EVIDENCE = 4 }; /* the bytes that encoding_detect looks at */

enum { CTRL_Z = 0x1A }; /* with which DOS editors end a file */

typedef struct encoding {
    const char *name; /* as iconv knows it, or NULL if the bytes need no converting */
    uint8_t unit; /* 1 for UTF-8 and the code pages that extend ASCII, 2 for UTF-16, 4 for UTF-32 */
    uint8_t mark; /* the length of the byte order mark */
} encoding;

/* Goes by the byte order mark or, without one, by the zero bytes of the first characters. */
encoding encoding_detect(const char *bytes, size_t size);

/* Adds whole characters to `text`, and returns how many bytes they took. Malformed UTF-16 and
 * UTF-32 become U+FFFD; single bytes are copied as they are. */
size_t encoding_decode(encoding from, const char *bytes, size_t size, buffer *text);
