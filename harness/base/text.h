/* Small jobs on text: trimming, suggesting, cleaning and shell quoting. */
#pragma once

#include "base/buffer.h"

#include <stdint.h>

/* Cuts white space from both ends, in place. */
NEVER_NULL char *text_trim(char *text);
bool text_same(const char *one, const char *other); /* either may be NULL */
bool text_starts(const char *text, const char *prefix);
bool text_ends(const char *text, const char *suffix);

/* The pieces between any of the separators, without empty ones. The text may be NULL. */
strings text_split(const char *text, const char *separators);

/* "a", "a and b", "a, b and c", and with more than four names "a, b, c and 2 more". */
NEVER_NULL char *text_list(const strings *names);

/* Adds the words after a space, with a capital letter and a full stop. */
void text_add_sentence(buffer *text, const char *words);

/* Finds the name nearest to a mistyped one: start with {.typed = ...} and offer every name. */
typedef struct suggestion {
    const char *typed;
    const char *best; /* NULL until a name is offered */
    size_t distance;
} suggestion;

void suggestion_offer(suggestion *search, const char *name);

/* Whether the best name is near enough to be what was meant. */
bool suggestion_is_close(const suggestion *search);

/* Adds `; did you mean "best"?` to the message, if it is close. */
void suggestion_append(const suggestion *search, errmsg *error);

/* Reads one UTF-8 character and returns its length in bytes; a bad byte reads as U+FFFD. */
size_t text_next_character(const char *text, uint32_t *character);

/* Adds a character as UTF-8. NUL, or half of a surrogate pair, becomes U+FFFD. */
void text_add_character(buffer *text, uint32_t character);

/* A copy that is valid UTF-8 without control characters, safe for JSON, XML and terminals. */
NEVER_NULL char *text_clean(const char *text);

/* Terminal columns that clean text takes. */
size_t text_width(const char *text);

/* Adds the text with replacements. `pairs` has each pattern and its replacement, then NULL. */
void text_substitute(buffer *out, const char *text, const char *const *pairs);

/* Adds one word to a POSIX shell command, quoted where it needs it. */
void text_add_word(buffer *command, const char *word);

/* Adds a number with commas between its thousands. */
void text_add_count(buffer *text, uint64_t number);
