/* The names of functions as people read them. The caller frees them. */
#pragma once

#include "base/memory.h"

/* Demangles a C++ or Rust symbol, leaving out its parameters and template arguments, and drops the
 * suffix by which a compiler marks a clone or a part of a function. */
NEVER_NULL char *names_readable(const char *symbol);
