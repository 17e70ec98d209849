/* What Google Benchmark and hyperfine time in the calibration: passes of the handicapped solver
 * over a file of 9x9 puzzles. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

typedef struct job job;

/* The words are FILE, PERMILLE and RARE_FACTOR. NULL if the file has no puzzle. */
job *job_open(char *const *words);
void job_pass(job *self);
void job_close(job *self);

#ifdef __cplusplus
}
#endif
