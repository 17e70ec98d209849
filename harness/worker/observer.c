#include "worker/observer.h"

#include "base/text.h"

#include <link.h>
#include <string.h>

void observer_begin(observer *self, observation asked) {
    self->kind = asked.kind;
    if (asked.kind == OBSERVE_COUNTERS && !hardware_counters_open(&self->counters)) {
        hardware_counters_close(&self->counters);
        self->kind = OBSERVE_NOTHING;
    } else if (observation_takes_samples(asked.kind)) {
        sampler_start(asked.kind == OBSERVE_ONE_THREAD ? SAMPLER_WALL_CLOCK
                                                       : SAMPLER_PROCESSOR_CLOCK,
                      asked.gap_ns);
    }
}

void observer_end(observer *self, call_info *info) {
    if (self->kind == OBSERVE_COUNTERS) {
        info->has_hardware_counts = hardware_counters_read(&self->counters, info->hardware_counts);
        hardware_counters_close(&self->counters);
    } else if (self->kind != OBSERVE_NOTHING) {
        sampler_stop();
    }
    self->kind = OBSERVE_NOTHING;
}

/* The loader lists the worker's own program first. */
static int add_file(struct dl_phdr_info *loaded, size_t size, void *data) {
    (void)size;
    sample_batch *batch = data;
    sampled_file *file = &batch->files[batch->file_count++];
    file->role = batch->file_count == 1                             ? FILE_OF_SBENCH
                 : text_starts(loaded->dlpi_name, "/proc/self/fd/") ? FILE_OF_PLUGIN
                                                                    : FILE_OF_LIBRARY;
    file->bias = loaded->dlpi_addr;
    file->start = UINT64_MAX;
    for (EACH(segment, loaded->dlpi_phdr, loaded->dlpi_phnum)) {
        if (segment->p_type == PT_LOAD) {
            file->start = LESSER(file->start, file->bias + segment->p_vaddr);
            file->end = GREATER(file->end, file->bias + segment->p_vaddr + segment->p_memsz);
        }
    }
    strncpy(file->path, loaded->dlpi_name, sizeof file->path - 1);
    return batch->file_count == PROTOCOL_MOST_FILES;
}

void observer_take_samples(sample_batch *batch) {
    batch->word_count = (uint32_t)sampler_take(batch->words, COUNT_OF(batch->words));
    dl_iterate_phdr(add_file, batch);
}
