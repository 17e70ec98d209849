#include "os/library.h"

#include "base/path.h"
#include "base/text.h"
#include "os/shared.h"

#include <link.h>
#include <string.h>
#include <sys/auxv.h>

enum { MAX_LIBRARY_BYTES = 1 << 30 };

typedef ElfW(Ehdr) file_header;
typedef ElfW(Shdr) section_header;

static bool contains(const buffer *file, uint64_t offset, uint64_t size) {
    return offset <= file->length && size <= file->length - offset;
}

static bool copy_out(const buffer *file, uint64_t offset, void *to, size_t size) {
    return contains(file, offset, size) && memcpy(to, file->data + offset, size);
}

/* The buffer ends in a NUL, so any offset inside it starts a string. */
static const char *string_at(const buffer *file, uint64_t offset) {
    return offset < file->length ? file->data + offset : "";
}

static bool check_file(const buffer *file, file_header *header, bool any_type, errmsg *error) {
    if (file->length < SELFMAG || memcmp(file->data, ELFMAG, SELFMAG) != 0) {
        return FAIL(error, "not a shared library (%s)",
                    file->length ? "it is no ELF file" : "the file is empty");
    }
    bool whole = copy_out(file, 0, header, sizeof *header);
    /* The kernel's own shared object, in every process, shows what this machine loads. */
    const file_header *native = (const file_header *)getauxval(AT_SYSINFO_EHDR); /* NOLINT */
    if (whole && native &&
        (header->e_machine != native->e_machine ||
         header->e_ident[EI_CLASS] != native->e_ident[EI_CLASS])) {
        return FAIL(error, "built for another processor; rebuild it on this machine");
    }
    if (whole && !any_type && header->e_type != ET_DYN) {
        return FAIL(error, "not a shared library; build it with -shared -fPIC");
    }
    whole = whole && contains(file, header->e_shoff, header->e_shnum * sizeof(section_header));
    for (size_t i = 0; whole && i < header->e_phnum; i++) {
        ElfW(Phdr) segment;
        whole = copy_out(file, header->e_phoff + i * sizeof segment, &segment, sizeof segment) &&
                contains(file, segment.p_offset, segment.p_filesz);
    }
    return whole || FAIL(error, "the file is truncated at %zu bytes; rebuild it", file->length);
}

static char *fill_origin(const char *run_path, const char *path) {
    AUTO_FREE char *real = realpath(path, NULL);
    AUTO_FREE char *origin = path_folder(real ? real : path);
    buffer filled = {0};
    text_substitute(&filled, run_path,
                    (const char *[]){"${ORIGIN}", origin, "$ORIGIN", origin, NULL});
    return buffer_take(&filled);
}

static section_header section_at(const buffer *file, const file_header *header, size_t index) {
    section_header section = {0};
    if (index < header->e_shnum) {
        copy_out(file, header->e_shoff + index * sizeof section, &section, sizeof section);
    }
    return section;
}

static void read_links(library *self, const char *path, section_header dynamic, uint64_t names) {
    ElfW(Dyn) entry;
    for (uint64_t at = dynamic.sh_offset;
         copy_out(&self->content, at, &entry, sizeof entry) && entry.d_tag != DT_NULL;
         at += sizeof entry) {
        const char *text = string_at(&self->content, names + entry.d_un.d_val);
        if (entry.d_tag == DT_NEEDED) {
            strings_add(&self->needed, text);
        } else if ((entry.d_tag == DT_RUNPATH || entry.d_tag == DT_RPATH) && !self->search_path) {
            self->search_path = fill_origin(text, path);
            self->rpath_at = entry.d_tag == DT_RPATH ? at : 0;
        }
    }
}

/* The C runtime's objects add their own compiler's note, so there may be several. */
static void read_compilers(library *self, section_header comment) {
    AUTO(buffer) names = {0};
    for (uint64_t at = 0; at < LESSER(comment.sh_size, 400);) {
        const char *note = string_at(&self->content, comment.sh_offset + at);
        if (*note) {
            buffer_join(&names, "; ", note);
        }
        at += strlen(note) + 1;
    }
    mem_replace(&self->compiler, names.data);
}

static bool read_file(library *self, const char *path, bool any_type, errmsg *error) {
    *self = (library){0};
    const buffer *file = &self->content;
    file_header header;
    if (!path_read(path, MAX_LIBRARY_BYTES, &self->content, error)) {
        return false;
    }
    if (!check_file(file, &header, any_type, error)) {
        return FAIL_WITHIN(error, "%s", path);
    }
    self->sha256 = digest_of(file->data, file->length);
    const uint64_t section_names = section_at(file, &header, header.e_shstrndx).sh_offset;
    for (size_t i = 0; i < header.e_shnum; i++) {
        const section_header section = section_at(file, &header, i);
        if (section.sh_type == SHT_DYNAMIC) {
            read_links(self, path, section, section_at(file, &header, section.sh_link).sh_offset);
        } else if (strcmp(string_at(file, section_names + section.sh_name), ".comment") == 0) {
            read_compilers(self, section);
        }
    }
    return true;
}

bool library_read(library *self, const char *path, errmsg *error) {
    return read_file(self, path, false, error);
}

bool library_read_program(library *self, const char *path, errmsg *error) {
    return read_file(self, path, true, error);
}

int library_snapshot(const library *self, errmsg *error) {
    AUTO(buffer) retagged = {0};
    if (self->rpath_at) {
        const ElfW(Dyn) entry = {.d_tag = DT_RUNPATH};
        buffer_add(&retagged, self->content.data, self->content.length);
        memcpy(retagged.data + self->rpath_at, &entry.d_tag, sizeof entry.d_tag);
    }
    const buffer *content = self->rpath_at ? &retagged : &self->content;
    return shared_snapshot("plugin", content->data, content->length, error);
}

void library_free(library *self) {
    buffer_free(&self->content);
    free(self->compiler);
    free(self->search_path);
    strings_free(&self->needed);
    free(self->preload);
    strings_free(&self->variables);
    *self = (library){0};
}
