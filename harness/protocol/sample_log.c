#include "protocol/sample_log.h"

#include "base/text.h"

#include <string.h>

enum { MOST_PLACES = 1 << 22 };

void sample_log_add_call(sample_log *self, const call_info *call) {
    self->sleeping_calls += call->has_slept != 0;
    self->threaded_calls += call->has_used_threads != 0;
    if (call->has_hardware_counts) {
        self->counted_items += call->done;
        for (size_t i = 0; i < HARDWARE_COUNTERS; i++) {
            self->hardware_counts[i] += call->hardware_counts[i];
        }
    }
}

static uint32_t index_of(sample_log *self, file_role role, const char *path) {
    logged_file *known = FIND(file, self->files, self->file_count,
                              file->role == role && text_same(file->path, path));
    if (!known) {
        known = APPEND(self->files, self->file_count);
        known->role = role;
        mem_replace(&known->path, path);
    }
    return (uint32_t)(known - self->files);
}

/* `indices` has the log's index of each file of the batch, plus 1, or 0 until that is needed. */
static code_place place_of(sample_log *self, const sample_batch *batch, const char *plugin_path,
                           uint32_t *indices, uint64_t address) {
    const sampled_file *file =
        FIND(one, batch->files, batch->file_count, one->start <= address && address < one->end);
    if (!file) {
        return (code_place){0, NO_FILE};
    }
    uint32_t *index = &indices[file - batch->files];
    if (!*index) {
        *index =
            1 + index_of(self, file->role, file->role == FILE_OF_PLUGIN ? plugin_path : file->path);
    }
    return (code_place){address - file->bias, *index - 1};
}

bool sample_log_add_batch(sample_log *self, const sample_batch *batch, const char *plugin_path) {
    uint32_t indices[PROTOCOL_MOST_FILES] = {0};
    for (size_t at = 0; at < batch->word_count;) {
        sample_header header;
        memcpy(&header, &batch->words[at++], sizeof header);
        if (!header.frames || !header.weight || header.frames > batch->word_count - at ||
            self->place_count > MOST_PLACES) {
            return false;
        }
        *APPEND(self->samples, self->sample_count) = (logged_sample){self->place_count, header};
        for (EACH(address, batch->words + at, header.frames)) {
            const code_place place = place_of(self, batch, plugin_path, indices, *address);
            *APPEND(self->places, self->place_count) = place;
        }
        at += header.frames;
    }
    return batch->word_count + SAMPLER_MOST_FRAMES >= COUNT_OF(batch->words);
}

void sample_log_clear(sample_log *self) {
    for (EACH(file, self->files, self->file_count)) {
        free(file->path);
    }
    free(self->files);
    free(self->samples);
    free(self->places);
    *self = (sample_log){.sleeping_calls = self->sleeping_calls,
                         .threaded_calls = self->threaded_calls};
}
