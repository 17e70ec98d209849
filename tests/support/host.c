#include "support/host.h"

#include "base/memory.h"
#include "sbench/pencilmarks.h"

#include <criterion/criterion.h>
#include <dlfcn.h>
#include <string.h>

enum { PADDING = 64, POISON = 0xEE };

static char *option_text(const sbench_option *option, const char *options) {
    char *key = mem_format("%s=", option->name);
    const char *found = strstr(options, key);
    while (found && found != options && found[-1] != ' ') {
        found = strstr(found + 1, key);
    }
    const char *value = found ? found + strlen(key) : option->default_value;
    free(key);
    return mem_slice(value, strcspn(value, " "));
}

static int64_t option_number(const sbench_option *option, const char *text) {
    if (option->type != SBENCH_OPTION_CHOICE) {
        return option->type == SBENCH_OPTION_BOOL ? strcmp(text, "yes") == 0
                                                  : strtoll(text, NULL, 10);
    }
    int64_t index = 0;
    for (const char *choice = option->choices; *choice; index++) {
        const size_t length = strcspn(choice, "|");
        if (length == strlen(text) && strncmp(choice, text, length) == 0) {
            return index;
        }
        choice += length + (choice[length] == '|');
    }
    cr_assert_fail("%s is no choice of %s", text, option->name);
    return 0;
}

sbench_status host_open(host *self, const char *name, geometry shape, uint64_t seed,
                        const char *options) {
    *self = (host){.shape = shape, .instance.size = sizeof self->instance};
    char *path = strchr(name, '/') ? mem_text(name) : mem_format(BUILD_DIR "/plugins/%s.so", name);
    self->library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    free(path);
    cr_assert_not_null(self->library, "%s", dlerror());
    const sbench_plugin *(*entry)(void) = NULL;
    *(void **)&entry = dlsym(self->library, "sbench_plugin_v1");
    const sbench_plugin *plugin = self->plugin = entry();
    if (shape.side < plugin->min_side || (plugin->max_side && shape.side > plugin->max_side)) {
        return self->status = SBENCH_UNSUPPORTED;
    }

    int64_t numbers[SBENCH_MAX_OPTIONS];
    char *texts[SBENCH_MAX_OPTIONS];
    uint32_t count = 0;
    for (; plugin->options && plugin->options[count].size; count++) {
        texts[count] = option_text(&plugin->options[count], options);
        numbers[count] = option_number(&plugin->options[count], texts[count]);
    }
    const sbench_setup setup = {sizeof setup, shape.box_width, shape.box_height,
                                count,        numbers,         (const char *const *)texts,
                                seed,         self->message};
    self->status = plugin->create ? plugin->create(&setup, &self->instance) : SBENCH_OK;
    for (uint32_t i = 0; i < count; i++) {
        free(texts[i]);
    }
    return self->status;
}

void host_close(host *self) {
    if (self->status == SBENCH_OK && self->plugin->destroy) {
        self->plugin->destroy(self->instance.state);
    }
    dlclose(self->library);
}

static uint8_t *padded(size_t size) {
    return memset(mem_alloc(size + PADDING, 1), POISON, size + PADDING);
}

static void unpad(uint8_t *copy, uint8_t *boards, size_t size) {
    size_t intact = 0;
    while (intact < PADDING && copy[size + intact] == POISON) {
        intact++;
    }
    memcpy(boards, copy, size);
    free(copy);
    if (intact != PADDING) {
        cr_assert_fail("the plugin wrote behind its last board");
    }
}

static const sbench_pencilmarks *extension_of(const host *self) {
    cr_assert_not_null(self->plugin->extension);
    const sbench_pencilmarks *offered = self->plugin->extension(SBENCH_PENCILMARKS);
    cr_assert_not_null(offered);
    return offered;
}

sbench_status host_solve(host *self, const uint8_t *puzzles, uint32_t count, uint64_t limit,
                         uint8_t *solutions, uint64_t *counts) {
    const size_t size = (size_t)count * self->shape.cells;
    const size_t input_size = (size_t)count * geometry_puzzle_size(self->shape);
    void *input = memcpy(padded(input_size), puzzles, input_size);
    memset(counts, POISON, count * sizeof *counts);
    const sbench_solve_batch batch = {sizeof batch,
                                      self->shape.box_width,
                                      self->shape.box_height,
                                      count,
                                      limit,
                                      PADDING,
                                      self->shape.pencilmarks ? NULL : input,
                                      padded(size),
                                      counts,
                                      self->counters,
                                      self->message};
    const sbench_status status =
        self->shape.pencilmarks ? extension_of(self)->solve(self->instance.state, &batch, input)
                                : self->plugin->solve(self->instance.state, &batch);
    free(input);
    unpad(batch.solutions, solutions, size);
    return status;
}

sbench_status host_generate(host *self, uint64_t first, uint32_t count, uint8_t *boards) {
    const size_t size = (size_t)count * self->shape.cells;
    const sbench_generate_batch batch = {
        sizeof batch, self->shape.box_width, self->shape.box_height, count,        first,
        PADDING,      padded(size),          self->counters,         self->message};
    const sbench_status status = self->plugin->generate(self->instance.state, &batch);
    unpad(batch.boards, boards, size);
    return status;
}
