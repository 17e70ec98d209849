#include "dataset/dataset.h"

#include "sudoku/writer.h"

#include <string.h>

enum { CHUNK = 4096 };

bool dataset_reserve(dataset *self, uint32_t more, errmsg *error) {
    const uint64_t wanted = (uint64_t)self->count + more;
    const uint64_t most =
        DATASET_MAX_BYTES / (geometry_puzzle_size(self->shape) + sizeof *self->lines);
    if (wanted > most) {
        return FAIL(error,
                    "the dataset is past the limit of %u GB of memory, or about %ju puzzles of "
                    "this size; split it",
                    (unsigned)(DATASET_MAX_BYTES >> 30), (uintmax_t)most);
    }
    if (wanted > self->capacity) {
        self->capacity = (uint32_t)LESSER(wanted + wanted / 2, most);
        self->cells = mem_resize(self->cells, self->capacity, geometry_puzzle_size(self->shape));
        self->lines = mem_resize(self->lines, self->capacity, sizeof *self->lines);
        if (self->solved) {
            self->solved = mem_resize(self->solved, self->capacity, sizeof *self->solved);
        }
    }
    return true;
}

bool dataset_load(dataset *self, const char *path, const read_options *options, errmsg *error) {
    AUTO_READER *source = reader_open(path, options, error);
    if (!source) {
        return false;
    }
    *self = (dataset){.shape = reader_shape(source), .solved = mem_alloc(1, sizeof(bool))};
    bool ok = true;
    for (uint32_t before = UINT32_MAX; ok && self->count != before;) {
        before = self->count;
        ok = dataset_reserve(self, CHUNK, error) &&
             reader_append(source, CHUNK, self->cells, self->lines, self->solved, &self->count,
                           error);
    }
    if (!memchr(self->solved, true, self->count)) {
        free(self->solved);
        self->solved = NULL;
    }
    return ok;
}

bool dataset_append(dataset *self, const uint8_t *puzzles, uint32_t count, errmsg *error) {
    if (!dataset_reserve(self, count, error)) {
        return false;
    }
    memcpy(self->cells + (size_t)self->count * geometry_puzzle_size(self->shape), puzzles,
           (size_t)count * geometry_puzzle_size(self->shape));
    for (uint32_t i = 0; i < count; i++, self->count++) {
        self->lines[self->count] = self->count + 1;
    }
    return true;
}

void dataset_free(dataset *self) {
    free(self->cells);
    free(self->lines);
    free(self->solved);
    *self = (dataset){0};
}

digest dataset_digest(const dataset *self) {
    struct sha256_ctx context;
    sha256_init(&context);
    AUTO(writer) lines = {.layout = LAYOUT_LINE, .shape = self->shape};
    for (size_t i = 0; i < self->count; i += CHUNK) {
        writer_boards(&lines, dataset_puzzle(self, i), LESSER(self->count - i, CHUNK));
        sha256_update(&context, lines.text.length, (const uint8_t *)lines.text.data);
        buffer_cut(&lines.text, 0);
    }
    return digest_finish(&context);
}
