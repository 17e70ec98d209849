/* Turning a finished interleaving into a verdict, and into both sides' entries. */
#ifndef RUN_COMPARE_H
#define RUN_COMPARE_H

#include "run/interleave.h"

/* Finishes both trials. False if the interleaving was aborted; nothing is added to the result then.
 */
bool compare_conclude(interleaving *fight, double alpha, result_set *result, errmsg *error);

#endif
