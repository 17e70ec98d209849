/* Which files each strategy really uses. A probe runs it briefly under a trace, apart from anything
 * that is timed. The files go into the result's description of the strategy, with their hashes. */
#pragma once

#include "measure/jobs.h"

/* A probe in which the strategy gave a wrong answer or crashed. */
typedef struct failed_probe {
    const char *side;
    result_entry entry;
} failed_probe;

/* Starts zeroed. */
typedef struct used_files {
    char *blindness; /* why the lists may be incomplete, or NULL */
    failed_probe *failed;
    size_t failed_count;
} used_files;

/* Probes once each strategy that has a job of this kind. */
void used_files_find(used_files *self, experiment *work, job_kind kind);

/* After the jobs, this probes the sides of each comparison on a puzzle of its dataset, since they
 * may open a file only once they have to search, or only for some size or limit. */
void used_files_find_more(used_files *self, experiment *work);

/* Probes one strategy without a dataset, and sets only the files of `described`. False if they may
 * be incomplete. A fault is left for the gate to find. */
bool used_files_find_alone(const strategy *subject, const plan *config, result_strategy *described,
                           errmsg *error);

/* After the jobs, this adds to the result each fault that only a probe met. */
void used_files_add_faults(used_files *self, result_set *result);

void used_files_free(used_files *self);

/* The description of one of the experiment's strategies, which has its files. */
result_strategy *used_files_of(const experiment *work, const strategy *subject);
