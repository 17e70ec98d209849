/* Linker scripts that put a binary's functions in a random order, with random gaps. Moving all code
 * together leaves the distances between functions as they are, and those alone change the time of
 * some solvers by 2%. A function can be moved if the compiler gave it a section of its own. */
#pragma once

#include "base/buffer.h"
#include "base/random.h"

/* What can be moved, as patterns for a script: the largest functions in the symbol table of
 * `binary`, and the other code of each object among the linker's arguments. */
strings shuffle_pieces(const buffer *binary, const char *arguments);

/* Adds a script for ld or lld. The first piece lies `lead` bytes past a multiple of 64. */
void shuffle_write(const strings *pieces, rng random, uint32_t lead, buffer *script);
