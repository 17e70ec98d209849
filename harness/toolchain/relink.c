#include "toolchain/relink.h"

#include "base/path.h"
#include "base/random.h"
#include "base/text.h"
#include "os/files.h"
#include "toolchain/commands.h"
#include "toolchain/link_record.h"
#include "toolchain/padding.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

/* Part of the cache's key. Change it with the way in which layouts are chosen. */
#define METHOD "1"

enum { STEP = 16, CACHE_LINE = 64, PAGE = 4096, MOST_CODE_BYTES = 16 << 20 };

typedef struct relinking {
    const buffer *binary;
    elf_header header;
    uint64_t seed;
    const char *name;
    const char *record;
} relinking;

/* Somewhere in a page, since the loader moves the binary by whole pages anyway. */
static uint32_t random_line(rng *random) {
    return CACHE_LINE * (1 + rng_below(random, PAGE / CACHE_LINE));
}

/* Data, like code, gets each of the four offsets once in a block, but in a random order. */
static uint32_t data_padding(rng *random, uint32_t member) {
    uint32_t order[CODE_LAYOUT_BLOCK];
    rng_permutation(random, order, CODE_LAYOUT_BLOCK);
    return random_line(random) + STEP * order[member];
}

/* The last few bytes only matter to code that is not aligned at all, as with -Os. The linker rounds
 * them up before aligned code, by the same amount in the whole block. */
static padding padding_of(uint64_t seed, uint32_t layout) {
    rng random = rng_stream(seed, layout / CODE_LAYOUT_BLOCK);
    const uint32_t member = layout % CODE_LAYOUT_BLOCK;
    padding sizes = {.code = random_line(&random) + STEP * member};
    sizes.code -= rng_below(&random, STEP);
    sizes.constants = data_padding(&random, member);
    sizes.data = data_padding(&random, member);
    sizes.zeros = data_padding(&random, member);
    return sizes;
}

static bool add_link(const relinking *self, const char *linker, const char *folder, uint32_t layout,
                     strings *commands, errmsg *error) {
    AUTO_FREE char *home = mem_format("%s/%u", folder, layout);
    AUTO_FREE char *output = path_join(home, self->name);
    AUTO_FREE char *object = mem_format("%s/inputs/%u.o", folder, layout);
    AUTO(buffer) bytes = {0};
    padding_write(padding_of(self->seed, layout), &self->header, &bytes);
    buffer command = {0};
    text_add_word(&command, linker);
    text_add_word(&command, object);
    buffer_text(&command, " @" LINK_RECORD_ARGUMENTS " " PADDING_OPTIONS
                          " --strip-debug --allow-shlib-undefined -o");
    text_add_word(&command, output);
    strings_adopt(commands, buffer_take(&command));
    return files_make_folder(home, error) && files_put(object, &bytes, 0666, error);
}

static uint64_t sum_of_bytes(const buffer *file, const char *name) {
    const elf_section section = elf_find_section(file, name);
    const uint8_t *bytes = (const uint8_t *)file->data + section.sh_offset;
    return section.sh_type == SHT_NOBITS ? 0 : SUM(byte, bytes, section.sh_size, *byte);
}

/* A shared library links without complaint even if a part of it is missing. So a layout must have
 * about as much code as the original, and import and export the same names. */
static bool check_layout(const relinking *self, const char *folder, errmsg *error) {
    AUTO_FREE char *path = mem_format("%s/0/%s", folder, self->name);
    AUTO(buffer) layout = {0};
    if (!path_read(path, ELF_MOST_BYTES, &layout, error)) {
        return false;
    }
    const uint64_t code = elf_find_section(self->binary, ".text").sh_size;
    return (sum_of_bytes(&layout, ".dynstr") == sum_of_bytes(self->binary, ".dynstr") &&
            elf_find_section(&layout, ".text").sh_size >= code - code / 16) ||
           FAIL(error, "linking it again gave other code or other symbols");
}

static bool make_layouts(const char *folder, const void *context, errmsg *error) {
    const relinking *self = context;
    AUTO_FREE char *inputs = path_join(folder, "inputs");
    AUTO_FREE char *linker_file = path_join(self->record, LINK_RECORD_LINKER);
    AUTO(buffer) linker = {0};
    AUTO(strings) commands = {0};
    bool ok = path_read(linker_file, 1 << 20, &linker, error) && files_make_folder(inputs, error);
    for (uint32_t i = 0; ok && i < CODE_LAYOUT_COUNT; i++) {
        ok = add_link(self, buffer_string(&linker), folder, i, &commands, error);
    }
    if (ok && !commands_run(&commands, self->record, inputs, error)) {
        ok = FAIL(error, "linking it again %s", error->text);
    }
    files_remove_tree(inputs);
    return ok && check_layout(self, folder, error);
}

bool relink_open(cache_entry *layouts, const buffer *binary, const char *name, const char *record,
                 errmsg *error) {
    relinking task = {.binary = binary, .name = name, .record = record};
    if (!elf_read_header(binary, &task.header)) {
        return FAIL(error, "it is no ELF file");
    }
    if (elf_find_section(binary, ".text").sh_size > MOST_CODE_BYTES) {
        return FAIL(error, "its code is larger than the limit of %d MB", MOST_CODE_BYTES >> 20);
    }
    const digest loaded = elf_loaded_digest(binary);
    AUTO_FREE char *start = mem_slice(loaded.hex, 16);
    task.seed = strtoumax(start, NULL, 16);
    AUTO_FREE char *all = mem_format(METHOD " %s %s", loaded.hex, name);
    AUTO_FREE char *key = mem_format("layouts-%.32s", digest_of(all, strlen(all)).hex);
    return cache_open(layouts, key, make_layouts, &task, error);
}

char *relink_folder(const cache_entry *layouts, uint32_t layout) {
    return mem_format("%s/%u", layouts->folder, layout);
}
