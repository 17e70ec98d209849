/* Facts about this machine and this program. */
#pragma once

#include "base/memory.h"

/* The caller frees each text. */
NEVER_NULL char *machine_name(void);
NEVER_NULL char *machine_cpu(void);
NEVER_NULL char *machine_system(void);                         /* "Linux 6.1.0 x86_64" */
NEVER_NULL char *machine_beside_program(const char *relative); /* from the running one's folder */

/* The absolute path that a shell would run for `name`, or NULL. */
char *machine_find_program(const char *name);

/* The cores that this process may use. */
unsigned machine_cores(void);
