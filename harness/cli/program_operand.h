/* A STRATEGY that is a program: the path of an executable, or a command in quotes. */
#pragma once

#include "base/error.h"

/* The `command` that the operand stands for, or NULL if it names something else. */
char *program_operand_command(const char *operand);

/* False, with what to do, if the operand is a file that is no library and would not run. */
bool program_operand_check(const char *operand, errmsg *error);
