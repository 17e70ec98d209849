/* The DWARF information of one file. It is read only as far as the addresses asked for need. */
#pragma once

#include "symbols/symbols.h"

#include <libelf.h>

typedef struct debug_info debug_info;

NEVER_NULL debug_info *debug_info_open(Elf *elf);
void debug_info_close(debug_info *self);

bool debug_info_is_empty(const debug_info *self);

/* As symbol_file_frames. A frame's function is NULL if only its line is known. */
size_t debug_info_frames(debug_info *self, uint64_t address, source_frame *frames, size_t most);
