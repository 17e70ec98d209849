/* Finding plugins and bundled files, in a build tree and in an installed one, wherever it is. */
#pragma once

#include "base/buffer.h"

/* The absolute path of a plugin that is given by name or by a path from `folder`, or NULL. */
char *locate_plugin(const char *name, const char *folder, errmsg *error);
bool locate_is_path(const char *name);

/* Whether the file is one of the plugins that come with this sbench. */
bool locate_is_bundled(const char *path);

/* The names of all plugins that locate_plugin finds, sorted. */
strings locate_plugin_names(void);

/* The path of a config file, or of the bundled config with that bare name. NULL if neither. */
char *locate_config(const char *name, errmsg *error);
char *locate_bundled_config(const char *name, errmsg *error);

/* Where a bundled file such as "datasets/hard.txt" is, or should be. */
NEVER_NULL char *locate_data(const char *name);

/* The folder that holds the CMake package. */
NEVER_NULL char *locate_package(void);

/* The folder that holds sbench/plugin.h. */
NEVER_NULL char *locate_headers(void);

/* How a shell command names this program: "sbench" if PATH finds it, else its path. */
NEVER_NULL char *locate_sbench(void);
