/* The header line of a table: its delimiter, and what each column is for. */
#pragma once

#include "dataset/boards/tokens.h"
#include "dataset/boards/variants.h"

typedef struct header {
    uint32_t columns; /* 0 if there is no header */
    char delimiter;
    bool strict;    /* every line below it is a record */
    bool per_cell;  /* each cell has a column of its own, with a numbered name */
    bool has_facts; /* a column may give a count of solutions or name a variant */
    topic topics[MAX_TOKENS];
    uint8_t roles[MAX_TOKENS];
    bool numbered[MAX_TOKENS];
} header;

/* Takes the line as the header if it names the columns of a table of puzzles. */
bool header_read(header *self, const tokens *line);

/* Splits a line by the header's delimiter, or by its own. */
void header_split(const header *self, const char *text, tokens *line);

/* Whether a record ends inside a quoted field, and so goes on in the next line. */
bool header_leaves_open(const header *self, const char *text);

/* The role of the column that a token stands in. */
role header_role(const header *self, const tokens *line, uint32_t index);
