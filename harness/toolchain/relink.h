/* Code layouts: the same machine code, linked again at other addresses. */
#pragma once

#include "toolchain/cache.h"

#include <stdint.h>

/* Code layouts come in blocks. Those of one block lie 0, 16, 32 and 48 bytes past one multiple of
 * 64, so a block's mean time does not depend on how the code happens to be aligned. Each block has
 * its own order of the functions, and its own gaps between them. */
enum { CODE_LAYOUT_BLOCK = 4, CODE_LAYOUT_COUNT = 24 * CODE_LAYOUT_BLOCK };

/* Opens the layouts of a binary, and makes them from its link record unless they are cached. Each
 * is a file called `name`. They follow from the binary's hash, so two different binaries get
 * independent layouts, and equal ones the same. */
bool relink_open(cache_entry *layouts, const buffer *binary, const char *name, const char *record,
                 errmsg *error);

/* The folder in which one layout lies. */
NEVER_NULL char *relink_folder(const cache_entry *layouts, uint32_t layout);
