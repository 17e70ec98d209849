/* Loading a library and reading what it declares. The only dlopen of the program. */
#pragma once

#include "protocol/messages.h"
#include "worker/function.h"

typedef struct loaded {
    sbench_plugin plugin; /* a copy, with the fields that an older plugin lacks zeroed */
    function_solver function;
} loaded;

/* Loads the library behind `fd`, as a plugin or for the function that `asked` names. */
bool loader_load(loaded *self, int fd, const load_request *asked, plugin_info *info, errmsg *error);
