/* Cuts a line into tokens: the words between spaces and punctuation, and the empty fields. */
#pragma once

#include "dataset/boards/symbols.h"

#define NO_NUMBER UINT64_MAX

enum { MAX_TOKENS = 4096, GAP_KINDS = 11, GAP_BAR = 4, GAP_BRACKET = 7 };

typedef struct token {
    const char *text;
    uint32_t length;   /* 0 for an empty field */
    uint32_t numerals; /* how many characters are digits or blanks */
    uint16_t field;
    uint8_t highest; /* the highest code among its characters, blanks aside */
    uint8_t gap;     /* the highest kind of separator before it; 0 for spaces */
    bool commented;  /* a # or // stands somewhere before it */
} token;

typedef struct tokens {
    const char *line;
    char delimiter; /* between fields, or NUL */
    uint32_t fields;
    uint32_t count;
    uint32_t filled; /* tokens that are not empty */
    bool overflowed; /* the line has more than MAX_TOKENS */
    token items[MAX_TOKENS];
} tokens;

/* Rewrites typographic spaces, quotes, dots, box lines and wide digits as ASCII, in place. Returns
 * the new length. */
size_t tokens_simplify(char *line);

/* Returns the commonest of comma, semicolon and tab outside quotes, else a bar, else NUL. */
char tokens_delimiter(const char *line);

/* Returns the length of the #N/A, #WERT!, Err:502 or the like that starts the text, or 0. */
size_t tokens_sheet_error(const char *text);

/* The tokens point into `line`. Nothing lies outside the bars at both ends of a line. */
void tokens_split(tokens *self, const char *line, char delimiter);

/* Whether the token is a whole number of at most nine digits. */
bool token_is_number(const token *word);
uint64_t token_number(const token *word); /* its value, or NO_NUMBER */
