/* A link record is a folder with all that it takes to repeat one link: the linker's path, its
 * arguments, and copies of those inputs that are not the system's. Its name is the hash of what a
 * process loads of the output, so a binary finds its record even after it was copied or stripped.
 */
#pragma once

#include "base/buffer.h"

#define LINK_RECORDS "link-records" /* the usual name of a folder of them */
#define LINK_RECORD_LINKER "linker"
#define LINK_RECORD_ARGUMENTS                                          \
    "arguments" /* for the linker's @FILE; paths start from the record \
                 */

/* Where among `records` the record of this binary is or would be. */
NEVER_NULL char *link_record_of(const char *records, const buffer *binary);

/* Copies a binary's record, if `records` has one, into the folder `to`. `records` may be NULL. */
bool link_record_copy(const char *records, const buffer *binary, const char *to, errmsg *error);

/* Runs the linker, which is words[0], and gives its exit code. A library or program that it makes
 * gets a record in the folder `records`. If that cannot be written, the link still counts. */
int link_record_make(const char *records, char *const *words);
