/* Telling the user's own files from those that were installed with the system, with a language's
 * runtime or with sbench. All paths are absolute. */
#pragma once

#include "base/buffer.h"

/* Those of the paths, which one program used, that are not installed. Packages stay on the list,
 * since the user's code may be one. `folder` is the user's, and so lies in no runtime. */
strings installed_leave_out(const strings *paths, const char *folder);

/* For a file of a package from pip, npm, Maven, Gradle or rustup, its path among the packages; else
 * NULL.
 */
const char *installed_package_path(const char *path);
