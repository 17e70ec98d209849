#include "gate/stages.h"

#include "gate/sides.h"
#include "os/cores.h"
#include "result/combine.h"
#include "result/warnings.h"

bool stages_prepare(stages *self, experiment *work, bool resumed, errmsg *error) {
    if (!jobs_expand(work, error)) {
        return false;
    }
    used_files_find(&self->used, work, JOB_COMPARE);
    if (resumed) {
        used_files_find(&self->used, work, JOB_TIME);
    }
    if (self->examine && !self->examine(work, self->used.blindness, self->context, error)) {
        return false;
    }
    experiment_relink(work);
    return true;
}

void stages_measure(stages *self, experiment *work, bool resumed, errmsg *error) {
    const core_list cores = cores_allowed();
    cores_stay();
    if (!resumed) {
        used_files_find(&self->used, work, JOB_TIME);
    }
    work->result.interrupted = !jobs_run(work, error);
    used_files_find_more(&self->used, work);
    used_files_add_faults(&self->used, &work->result);
    cores_leave(&cores);
    if (self->conclude) {
        self->conclude(work, self->used.blindness, self->context);
    }
    sides_warn(work, !self->used.blindness && !self->expects_same_bytes);
    combine_name_hosts(&work->result);
    warnings_add_derived(&work->result);
}

void stages_free(stages *self) {
    used_files_free(&self->used);
}
