/* Making a checkout safe to build in: the build must make its products afresh, and must not write
 * through a link into the user's files. */
#pragma once

#include "base/buffer.h"

/* Replaces each link that leads out of the checkout, and makes binaries that are there already look
 * older than their sources. `top` is the working tree, from which relative links are followed. */
bool fresh_tree_prepare(const char *checkout, const char *top, errmsg *error);

/* Whether CMake, Meson or cargo has built in it. */
bool fresh_tree_is_build_folder(const char *folder);

/* Copies a file or a link, or makes a folder without its content. Anything else is passed over. */
bool fresh_tree_copy_one(const char *from, const char *to, errmsg *error);

/* Copies a file or a folder, dated back and without build folders. False if it is too large. */
bool fresh_tree_copy_old(const char *from, const char *to);

/* Where a link points, or NULL for anything else. */
char *fresh_tree_read_link(const char *path);
