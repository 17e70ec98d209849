#include "base/encoding.h"

#include <string.h>

enum { HIGH_SURROGATE = 0xD800, LOW_SURROGATE = 0xDC00, SURROGATES = 0x400, REPLACEMENT = 0xFFFD };

encoding encoding_detect(const char *bytes, size_t size) {
    static const struct {
        const char *mark;
        const char *zeros; /* without a mark: where ASCII text has its zero bytes */
        encoding coding;
    } known[] = {
        {"\xFF\xFE\0\0", "x000", {4, false, 4}}, {"\0\0\xFE\xFF", "000x", {4, true, 4}},
        {"\xFF\xFE", "x0x0", {2, false, 2}},     {"\xFE\xFF", "0x0x", {2, true, 2}},
        {"\xEF\xBB\xBF", "xxxx", {1, false, 3}},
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
            unmarked = (encoding){known[i].coding.unit, known[i].coding.big_endian, 0};
        }
    }
    return unmarked;
}

void encoding_add_utf8(buffer *text, uint32_t point) {
    static const uint8_t leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    if (point > 0x10FFFF || point - HIGH_SURROGATE < 2 * SURROGATES) {
        point = REPLACEMENT;
    }
    const size_t more = (size_t)(point >= 0x80) + (point >= 0x800) + (point >= 0x10000);
    char *out = buffer_reserve(text, more + 1);
    for (size_t i = more; i > 0; i--, point >>= 6) {
        out[i] = (char)(0x80 | (point & 0x3F));
    }
    out[0] = (char)(leads[more] | point);
    buffer_commit(text, more + 1);
}

static uint32_t unit_at(encoding from, const char *bytes) {
    uint32_t value = 0;
    for (size_t i = 0; i < from.unit; i++) {
        value = value << 8 | (uint8_t)bytes[from.big_endian ? i : from.unit - 1 - i];
    }
    return value;
}

size_t encoding_decode(encoding from, const char *bytes, size_t size, buffer *text) {
    if (from.unit == 1) {
        buffer_add(text, bytes, size);
        return size;
    }
    size_t used = 0;
    for (; used + from.unit <= size; used += from.unit) {
        uint32_t point = unit_at(from, bytes + used);
        if (from.unit == 2 && point - HIGH_SURROGATE < SURROGATES) {
            if (used + 4 > size) {
                break;
            }
            const uint32_t low = unit_at(from, bytes + used + 2) - LOW_SURROGATE;
            if (low < SURROGATES) {
                point = 0x10000 + (point - HIGH_SURROGATE) * SURROGATES + low;
                used += 2;
            }
        }
        encoding_add_utf8(text, point);
    }
    return used;
}
