/* The program that hyperfine times in the calibration. */
#include "job.h"

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    job *work = argc == 5 ? job_open(argv + 1) : NULL;
    if (!work) {
        fputs("usage: calibrate_passes FILE PERMILLE RARE_FACTOR PASSES\n", stderr);
        return 2;
    }
    for (long left = strtol(argv[4], NULL, 10); left > 0; left--) {
        job_pass(work);
    }
    job_close(work);
    return 0;
}
