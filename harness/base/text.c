#include "base/text.h"

#include <ctype.h>
#include <limits.h>
#include <locale.h>
#include <string.h>
#include <threads.h>
#include <wchar.h>

char *text_trim(char *text) {
    while (isspace((unsigned char)*text)) {
        text++;
    }
    size_t length = strlen(text);
    while (length && isspace((unsigned char)text[length - 1])) {
        text[--length] = '\0';
    }
    return text;
}

bool text_same(const char *one, const char *other) {
    return one && other ? strcmp(one, other) == 0 : one == other;
}

bool text_starts(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_ends(const char *text, const char *suffix) {
    const size_t length = strlen(text);
    return length >= strlen(suffix) && strcmp(text + length - strlen(suffix), suffix) == 0;
}

strings text_split(const char *text, const char *separators) {
    strings pieces = {0};
    while (text && *text) {
        const size_t length = strcspn(text, separators);
        if (length) {
            strings_adopt(&pieces, mem_slice(text, length));
        }
        text += length + (text[length] != '\0');
    }
    return pieces;
}

/* Levenshtein distance, blind to letter case, over the first LONGEST characters. */
static size_t edit_distance(const char *from, const char *to) {
    enum { LONGEST = 64 };
    const size_t length = strnlen(to, LONGEST);
    size_t row[LONGEST + 1] = {0};
    for (size_t j = 0; j <= length; j++) {
        row[j] = j;
    }
    for (size_t i = 0; from[i] && i < LONGEST; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < length; j++) {
            const bool differ = tolower((unsigned char)from[i]) != tolower((unsigned char)to[j]);
            const size_t replaced = diagonal + differ;
            diagonal = row[j + 1];
            row[j + 1] = LESSER(replaced, LESSER(row[j], diagonal) + 1);
        }
    }
    return row[length];
}

char *text_list(const strings *names) {
    const size_t named = names->count > 4 ? 3 : names->count;
    buffer list = {0};
    for (size_t i = 0; i < named; i++) {
        buffer_join(&list, i + 1 == names->count ? " and " : ", ", names->items[i]);
    }
    if (named < names->count) {
        buffer_format(&list, " and %zu more", names->count - named);
    }
    return buffer_take(&list);
}

void text_add_sentence(buffer *text, const char *words) {
    buffer_join(text, " ", words);
    char *first = text->data + text->length - strlen(words);
    if (!text_starts(words, "sbench")) {
        *first = (char)toupper((unsigned char)*first);
    }
    buffer_text(text, text_ends(words, ".") ? "" : ".");
}

void suggestion_offer(suggestion *search, const char *name) {
    const size_t distance = edit_distance(search->typed, name);
    if (!search->best || distance < search->distance) {
        search->best = name;
        search->distance = distance;
    }
}

bool suggestion_is_close(const suggestion *search) {
    return search->best && search->distance <= 1 + strlen(search->typed) / 3;
}

void suggestion_append(const suggestion *search, errmsg *error) {
    if (suggestion_is_close(search)) {
        error_set(error, "%s; did you mean \"%s\"?", error->text, search->best);
    }
}

enum { REPLACEMENT = 0xFFFD, LAST_CHARACTER = 0x10FFFF };

static locale_t utf8_locale;

static void load_utf8_locale(void) {
    utf8_locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
}

/* Makes this thread's wide-character functions work on UTF-8, and returns the locale to restore.
 * The program stays in the C locale, on which its parsers and the plugins rely. */
static locale_t use_utf8(void) {
    static once_flag loaded = ONCE_FLAG_INIT;
    call_once(&loaded, load_utf8_locale);
    return uselocale(utf8_locale);
}

size_t text_next_character(const char *text, uint32_t *character) {
    *character = (uint8_t)*text;
    if (*character < 0x80) {
        return 1;
    }
    wchar_t wide = 0;
    locale_t before = use_utf8();
    const size_t length = mbrtowc(&wide, text, strnlen(text, 4), &(mbstate_t){0});
    uselocale(before);
    const bool valid = length <= 4 && wide <= LAST_CHARACTER;
    *character = valid ? (uint32_t)wide : REPLACEMENT;
    return valid ? length : 1;
}

void text_add_character(buffer *text, uint32_t character) {
    locale_t before = use_utf8();
    const size_t length =
        wcrtomb(buffer_reserve(text, MB_LEN_MAX), (wchar_t)character, &(mbstate_t){0});
    uselocale(before);
    if (character && length != (size_t)-1) {
        buffer_commit(text, length);
    } else {
        buffer_text(text, "\uFFFD");
    }
}

static bool is_unsafe(uint32_t character) {
    const bool control = character < 0x20 || (character >= 0x7F && character < 0xA0);
    const bool reorders = (character >= 0x2028 && character <= 0x202E) ||
                          (character >= 0x2066 && character <= 0x2069);
    return control || reorders || (character >= 0xFFFD && character <= 0xFFFF);
}

char *text_clean(const char *text) {
    buffer clean = {0};
    while (*text) {
        uint32_t character = 0;
        const size_t length = text_next_character(text, &character);
        if (character == '\t' || character == '\n' || character == '\r') {
            buffer_char(&clean, ' ');
        } else if (is_unsafe(character)) {
            buffer_text(&clean, "\xEF\xBF\xBD");
        } else {
            buffer_add(&clean, text, length);
        }
        text += length;
    }
    return buffer_take(&clean);
}

size_t text_width(const char *text) {
    size_t width = 0;
    locale_t before = use_utf8();
    while (*text) {
        uint32_t character = 0;
        text += text_next_character(text, &character);
        const int columns = wcwidth((wchar_t)character);
        width += columns < 0 ? 1 : (size_t)columns; /* terminals draw a box for an unknown one */
    }
    uselocale(before);
    return width;
}

void text_substitute(buffer *out, const char *text, const char *const *pairs) {
    while (*text) {
        const char *const *pair = pairs;
        while (pair[0] && (*text != *pair[0] || !text_starts(text, pair[0]))) {
            pair += 2;
        }
        if (pair[0]) {
            buffer_text(out, pair[1]);
            text += strlen(pair[0]);
        } else {
            buffer_char(out, *text++);
        }
    }
}

void text_add_word(buffer *command, const char *word) {
    bool plain = *word;
    for (const char *c = word; *c; c++) {
        plain &= isalnum((unsigned char)*c) || strchr("_-+=%:,./@", *c);
    }
    buffer_join(command, " ", plain ? word : "'");
    if (!plain) {
        text_substitute(command, word, (const char *[]){"'", "'\\''", NULL});
        buffer_char(command, '\'');
    }
}

void text_add_count(buffer *text, uint64_t number) {
    if (number >= 1000) {
        text_add_count(text, number / 1000);
    }
    buffer_format(text, number >= 1000 ? ",%03u" : "%u", (unsigned)(number % 1000));
}
