/* Asking a plugin for the named extensions of the ABI. */
#pragma once

#include "sbench/pencilmarks.h"

/* A copy of what the plugin offers, with only the function that suits its kind; or all zeros. */
sbench_pencilmarks extension_pencilmarks(const sbench_plugin *plugin);
