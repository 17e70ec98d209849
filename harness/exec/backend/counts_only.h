/* The advice for a solver that gives a count where its grid should be. */
#pragma once

#define FLAW_COUNTS_ONLY "if it only counts, give it solutions = no and a limit of 2 or more"
