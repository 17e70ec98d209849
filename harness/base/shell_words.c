#include "base/shell_words.h"

#include "base/text.h"

#include <string.h>

#define SPACE " \t\r\n"

bool shell_words_take(const char **text, strings *words, errmsg *error) {
    buffer word = {0};
    char quote = '\0';
    const char *at = *text;
    for (; *at && (quote || !strchr(SPACE, *at)); at++) {
        if (*at == '\\' && at[1] && (!quote || (quote == '"' && strchr("\"\\", at[1])))) {
            buffer_char(&word, *++at);
        } else if (quote ? *at == quote : *at == '"' || *at == '\'') {
            quote = (char)(quote ? '\0' : *at);
        } else {
            buffer_char(&word, *at);
        }
    }
    strings_adopt(words, buffer_take(&word));
    *text = at + strspn(at, SPACE);
    return !quote || FAIL(error, "a %c is not closed", quote);
}

bool shell_words_split(const char *text, strings *words, errmsg *error) {
    bool ok = true;
    for (text = text ? text + strspn(text, SPACE) : ""; ok && *text;) {
        ok = shell_words_take(&text, words, error);
    }
    return ok;
}

void shell_words_add(buffer *command, const strings *words) {
    for (size_t i = 0; i < words->count; i++) {
        text_add_word(command, words->items[i]);
    }
}
