/* What the two sides of a comparison are like, as far as that limits its verdict. */
#pragma once

#include "measure/experiment.h"

/* Warns of sides with the same bytes, and of sides that have only one code layout. Bytes are
 * called the same only if all the files that the sides use are known. */
void sides_warn(experiment *work, bool files_known);
