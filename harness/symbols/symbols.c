#include "symbols/symbols.h"

#include "base/path.h"
#include "symbols/debug_info.h"
#include "symbols/names.h"

#include <elfutils/libdwelf.h>
#include <fcntl.h>
#include <gelf.h>
#include <string.h>
#include <unistd.h>

typedef struct symbol {
    uint64_t address;
    uint64_t size;
    const char *mangled;
    char *readable;      /* NULL until it is asked for */
    uint64_t translated; /* its address in another link, or 0 until that is known */
} symbol;

typedef struct open_elf {
    Elf *elf;
    int fd;
} open_elf;

struct symbol_file {
    open_elf own;
    open_elf detached; /* the system's debug file for it, of which only the symbols are read */
    char *bytes;
    symbol *symbols; /* by address */
    size_t symbol_count;
    bool is_stripped;
    debug_info *debug; /* NULL until it is asked for */
};

static open_elf open_path(const char *path) {
    const int fd = path_is_regular(path) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    return (open_elf){fd < 0 ? NULL : elf_begin(fd, ELF_C_READ, NULL), fd};
}

static void close_elf(open_elf file) {
    elf_end(file.elf);
    if (file.fd >= 0) {
        close(file.fd);
    }
}

static open_elf open_detached(Elf *elf) {
    const void *id = NULL;
    const ssize_t size = elf ? dwelf_elf_gnu_build_id(elf, &id) : 0;
    AUTO(buffer) path = {0};
    buffer_text(&path, "/usr/lib/debug/.build-id/");
    for (ssize_t i = 0; i < size; i++) {
        buffer_format(&path, "%02x%s", ((const uint8_t *)id)[i], i ? "" : "/");
    }
    buffer_text(&path, ".debug");
    return open_path(path.data);
}

/* Adds the functions of the table of this type, and returns whether there is such a table. */
static bool read_table(symbol_file *self, Elf *elf, uint32_t type) {
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        if (!gelf_getshdr(section, &header) || header.sh_type != type) {
            continue;
        }
        Elf_Data *table = elf_getdata(section, NULL);
        GElf_Sym entry;
        for (int i = 0; gelf_getsym(table, i, &entry); i++) {
            const char *name = elf_strptr(elf, header.sh_link, entry.st_name);
            if (GELF_ST_TYPE(entry.st_info) == STT_FUNC && entry.st_size && name && *name) {
                *APPEND(self->symbols, self->symbol_count) =
                    (symbol){entry.st_value, entry.st_size, name, NULL, 0};
            }
        }
        return true;
    }
    return false;
}

/* Of several names for one address the last is used, so the shortest goes there: "malloc" rather
 * than "__libc_malloc". */
static int by_address(const void *left, const void *right) {
    const symbol *one = left;
    const symbol *other = right;
    if (one->address != other->address) {
        return COMPARE(one->address, other->address);
    }
    const int by_length = COMPARE(strlen(other->mangled), strlen(one->mangled));
    return by_length ? by_length : strcmp(other->mangled, one->mangled);
}

static symbol_file *read_symbols(open_elf own, char *bytes) {
    symbol_file *self = mem_alloc(1, sizeof *self);
    *self = (symbol_file){.own = own, .detached = {NULL, -1}};
    self->bytes = bytes;
    if (!read_table(self, own.elf, SHT_SYMTAB)) {
        self->detached = open_detached(own.elf);
        self->is_stripped = !read_table(self, self->detached.elf, SHT_SYMTAB);
    }
    if (self->is_stripped) {
        read_table(self, own.elf, SHT_DYNSYM);
    }
    if (self->symbols) {
        qsort(self->symbols, self->symbol_count, sizeof *self->symbols, by_address);
    }
    return self;
}

symbol_file *symbol_file_open(const char *path) {
    elf_version(EV_CURRENT);
    return read_symbols(open_path(path), NULL);
}

symbol_file *symbol_file_of_bytes(const void *bytes, size_t size) {
    elf_version(EV_CURRENT);
    buffer copy = {0};
    buffer_add(&copy, bytes, size);
    return read_symbols((open_elf){elf_memory(copy.data, size), -1}, copy.data);
}

void symbol_file_close(symbol_file *self) {
    if (!self) {
        return;
    }
    for (EACH(one, self->symbols, self->symbol_count)) {
        free(one->readable);
    }
    debug_info_close(self->debug);
    close_elf(self->own);
    close_elf(self->detached);
    free(self->symbols);
    free(self->bytes);
    free(self);
}

bool symbol_file_is_stripped(const symbol_file *self) {
    return self->is_stripped;
}

uint64_t symbol_file_address_at(const symbol_file *self, uint64_t offset) {
    GElf_Phdr segment;
    for (int i = 0; gelf_getphdr(self->own.elf, i, &segment); i++) {
        if (segment.p_type == PT_LOAD && offset - segment.p_offset < segment.p_filesz) {
            return offset - segment.p_offset + segment.p_vaddr;
        }
    }
    return 0;
}

static symbol *symbol_at(const symbol_file *self, uint64_t address) {
    size_t low = 0;
    for (size_t high = self->symbol_count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (self->symbols[middle].address <= address) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    symbol *last = low ? &self->symbols[low - 1] : NULL;
    return last && address - last->address < last->size ? last : NULL;
}

const char *symbol_file_function(symbol_file *self, uint64_t address) {
    symbol *found = symbol_at(self, address);
    if (found && !found->readable) {
        found->readable = names_readable(found->mangled);
    }
    return found ? found->readable : NULL;
}

bool symbol_file_has_debug_info(symbol_file *self) {
    if (!self->debug && self->own.elf) {
        self->debug = debug_info_open(self->own.elf);
    }
    return self->debug && !debug_info_is_empty(self->debug);
}

size_t symbol_file_frames(symbol_file *self, uint64_t address, source_frame *frames, size_t most) {
    size_t count = symbol_file_has_debug_info(self)
                       ? debug_info_frames(self->debug, address, frames, most)
                       : 0;
    const char *function = symbol_file_function(self, address);
    if (!count && function && most) {
        frames[count++] = (source_frame){0};
    }
    for (EACH(frame, frames, count)) {
        if (!frame->function) {
            frame->function = function ? function : "??";
        }
    }
    return count;
}

uint64_t symbol_file_translate(symbol_file *self, uint64_t address, const symbol_file *other) {
    symbol *here = symbol_at(self, address);
    if (here && !here->translated) {
        const symbol *there = FIND(one, other->symbols, other->symbol_count,
                                   one->size == here->size && !strcmp(one->mangled, here->mangled));
        here->translated = there ? there->address : 0;
    }
    return here && here->translated ? here->translated + (address - here->address) : 0;
}
