/* Seeing the links of a build that sbench does not control. gcc and clang look for the linker in
 * COMPILER_PATH first, and there they find a stand-in: a script that has sbench run the real linker
 * and record the link. */
#pragma once

#include "base/buffer.h"

/* Writes the stand-ins into `folder`, and adds to `command` the shell commands that put them to
 * use. The records appear in folder/LINK_RECORDS. */
bool stand_in_prepare(const char *folder, buffer *command, errmsg *error);

/* After that, this has gcc and clang give each function a section of its own, so that relinking can
 * move it. The instructions stay the same. */
bool stand_in_split_functions(const char *folder, buffer *command, errmsg *error);

/* Call this early in main. If a stand-in started this process, it links and never returns. */
void stand_in_take_over(int argc, char **argv);
