/* Making a failure small: fewer puzzles, a lower limit, then fewer clues or fewer blanks. Every try
 * has a fresh worker, as the replay command will. */
#ifndef RUN_SHRINK_H
#define RUN_SHRINK_H

#include "run/test_case.h"

/* Changes `asked` and `first` in place, for about `enough_ns` at most. False, with both unchanged,
 * if a fresh worker does not fail on `asked` in the same way. */
bool shrink_failure(runner *at, reference *solver, probe *asked, finding *first,
                    uint64_t enough_ns);

#endif
