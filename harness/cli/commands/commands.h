/* The commands of sbench, each in the file of its name. */
#pragma once

#include "cli/args.h"

extern const command run_command;
extern const command compare_command;
extern const command profile_command;
extern const command baseline_command;
extern const command gate_command;
extern const command bisect_command;
extern const command history_command;
extern const command test_command;
extern const command replay_puzzle_command;
extern const command solve_command;
extern const command check_command;
extern const command rate_command;
extern const command convert_command;
extern const command generate_command;
extern const command report_command;
extern const command merge_command;
extern const command grade_command;
extern const command list_command;
extern const command new_command;
