#include "dataset/nested/puzzle_key.h"

#include "base/memory.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

static uint64_t key_of(const char *name, size_t depth) {
    return XXH64(name, strlen(name), depth) | 1;
}

static uint64_t early_line(const puzzle_key *self, uint64_t key) {
    const struct empty_key *found = FIND(empty, self->early, self->early_count, empty->key == key);
    return found ? found->line : 0;
}

uint64_t puzzle_key_note_present(puzzle_key *self, const char *name, size_t depth) {
    if (self->key) {
        return 0;
    }
    self->key = key_of(name, depth);
    return early_line(self, self->key);
}

bool puzzle_key_note_absent(puzzle_key *self, const char *name, size_t depth, uint64_t line) {
    const uint64_t key = key_of(name, depth);
    if (!self->key && !early_line(self, key) && self->early_count < COUNT_OF(self->early)) {
        self->early[self->early_count++] = (struct empty_key){key, line};
    }
    return key == self->key;
}
