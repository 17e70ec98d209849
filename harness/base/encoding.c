#include "base/encoding.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

encoding encoding_detect(const char *bytes, size_t size) {
    static const struct {
        const char *mark;
        const char *zeros; /* without a mark: where ASCII text has its zero bytes */
        encoding coding;
    } known[] = {
        {"\xFF\xFE\0\0", "x000", {"UTF-32LE", 4, 4}}, {"\0\0\xFE\xFF", "000x", {"UTF-32BE", 4, 4}},
        {"\xFF\xFE", "x0x0", {"UTF-16LE", 2, 2}},     {"\xFE\xFF", "0x0x", {"UTF-16BE", 2, 2}},
        {"\xEF\xBB\xBF", "xxxx", {NULL, 1, 3}},
    };
    char zeros[ENCODING_EVIDENCE + 1] = "";
    for (size_t i = 0; i < LESSER(size, ENCODING_EVIDENCE); i++) {
        zeros[i] = bytes[i] ? 'x' : '0';
    }
    encoding unmarked = {.unit = 1};
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (size >= known[i].coding.mark &&
            memcmp(bytes, known[i].mark, known[i].coding.mark) == 0) {
            return known[i].coding;
        }
        if (strcmp(zeros, known[i].zeros) == 0) {
            unmarked = (encoding){known[i].coding.name, known[i].coding.unit, 0};
        }
    }
    return unmarked;
}

size_t encoding_decode(encoding from, const char *bytes, size_t size, buffer *text) {
    if (!from.name) {
        buffer_add(text, bytes, size);
        return size;
    }
    iconv_t converter = iconv_open("UTF-8", from.name);
    if ((intptr_t)converter == -1) {
        return 0;
    }
    size_t left = size;
    for (bool malformed = true; malformed;) {
        size_t room = 2 * left;
        char *const start = buffer_reserve(text, room);
        char *out = start;
        malformed =
            iconv(converter, (char **)&bytes, &left, &out, &room) == (size_t)-1 && errno == EILSEQ;
        buffer_commit(text, (size_t)(out - start));
        if (malformed) {
            buffer_text(text, "\uFFFD");
            bytes += from.unit;
            left -= from.unit;
        }
    }
    iconv_close(converter);
    return size - left;
}
