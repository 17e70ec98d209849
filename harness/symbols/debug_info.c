#include "symbols/debug_info.h"

#include "base/text.h"
#include "symbols/names.h"

#include <dwarf.h>
#include <elfutils/libdw.h>

enum { MOST_NESTING = 200, MOST_REFERENCES = 8 };

typedef struct scope scope;

typedef struct range {
    uint64_t low;
    uint64_t high;
    scope *inner;
} range;

/* The file, a compilation unit, a function or an inlined call. libdw's own search for the scopes of
 * an address walks the whole unit each time, which is too slow for a profile. */
struct scope {
    Dwarf_Die die;
    scope *outer;
    range *ranges; /* of the scopes directly inside it */
    size_t range_count;
    bool has_ranges;
    char *name;
};

struct debug_info {
    Dwarf *dwarf; /* NULL if the file has none */
    scope whole;
    scope **scopes;
    size_t scope_count;
    strings paths;           /* cleaned */
    const char **read_paths; /* the same, as libdw gave them */
    size_t path_count;
};

static void add_scope(debug_info *self, scope *outer, Dwarf_Die *die) {
    scope *inner = NULL;
    Dwarf_Addr base = 0;
    Dwarf_Addr low = 0;
    Dwarf_Addr high = 0;
    for (ptrdiff_t next = 0; (next = dwarf_ranges(die, next, &base, &low, &high)) > 0;) {
        if (!low) { /* The linker has dropped this code. */
            continue;
        }
        if (!inner) {
            inner = *APPEND(self->scopes, self->scope_count) = mem_alloc(1, sizeof *inner);
            *inner = (scope){.die = *die, .outer = outer};
        }
        *APPEND(outer->ranges, outer->range_count) = (range){low, high, inner};
    }
}

/* Adds the scopes with this tag below `parent`. A function may be described inside another, as a
 * lambda is, but an inlined call belongs only to the scope directly around it. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static void add_scopes(debug_info *self, scope *outer, Dwarf_Die *parent, int tag, int depth) {
    Dwarf_Die child;
    bool more = depth < MOST_NESTING && dwarf_child(parent, &child) == 0;
    for (; more; more = dwarf_siblingof(&child, &child) == 0) {
        const int found = dwarf_tag(&child);
        if (found == tag) {
            add_scope(self, outer, &child);
        }
        if (found == DW_TAG_lexical_block ||
            (tag == DW_TAG_subprogram && found != DW_TAG_inlined_subroutine)) {
            add_scopes(self, outer, &child, tag, depth + 1);
        }
    }
}

debug_info *debug_info_open(Elf *elf) {
    debug_info *self = mem_alloc(1, sizeof *self);
    self->dwarf = dwarf_begin_elf(elf, DWARF_C_READ, NULL);
    self->whole.has_ranges = true;
    Dwarf_CU *unit = NULL;
    Dwarf_Die die;
    while (self->dwarf && dwarf_get_units(self->dwarf, unit, &unit, NULL, NULL, &die, NULL) == 0) {
        add_scope(self, &self->whole, &die);
    }
    return self;
}

bool debug_info_is_empty(const debug_info *self) {
    return !self->whole.range_count;
}

void debug_info_close(debug_info *self) {
    if (!self) {
        return;
    }
    for (EACH(one, self->scopes, self->scope_count)) {
        free((*one)->ranges);
        free((*one)->name);
        free(*one);
    }
    free(self->scopes);
    free(self->whole.ranges);
    free(self->read_paths);
    strings_free(&self->paths);
    dwarf_end(self->dwarf);
    free(self);
}

static scope *scope_within(debug_info *self, scope *outer, uint64_t address) {
    if (!outer->has_ranges) {
        const bool is_unit = outer->outer == &self->whole;
        add_scopes(self, outer, &outer->die,
                   is_unit ? DW_TAG_subprogram : DW_TAG_inlined_subroutine, 0);
        outer->has_ranges = true;
    }
    const range *found =
        FIND(one, outer->ranges, outer->range_count, one->low <= address && address < one->high);
    return found ? found->inner : NULL;
}

static Dwarf_Die declaration_of(Dwarf_Die die) {
    Dwarf_Attribute link;
    for (int i = 0; i < MOST_REFERENCES && (dwarf_attr(&die, DW_AT_abstract_origin, &link) ||
                                            dwarf_attr(&die, DW_AT_specification, &link));
         i++) {
        dwarf_formref_die(&link, &die);
    }
    return die;
}

/* Adds the namespaces and classes around a declaration, and its own name. An entry's parent is the
 * last entry of each level that does not lie behind it. */
static void add_qualified_name(buffer *name, Dwarf_Die declaration) {
    const Dwarf_Off wanted = dwarf_dieoffset(&declaration);
    Dwarf_Die level;
    Dwarf_Die next;
    bool more = dwarf_diecu(&declaration, &level, NULL, NULL) != NULL;
    while (more && dwarf_child(&level, &level) == 0) {
        while (dwarf_siblingof(&level, &next) == 0 && dwarf_dieoffset(&next) <= wanted) {
            level = next;
        }
        if (dwarf_diename(&level)) {
            buffer_join(name, "::", dwarf_diename(&level));
        }
        more = dwarf_dieoffset(&level) < wanted;
    }
}

/* C functions have no linkage name, and neither have those of C++ that are local to their file. */
static const char *name_of(scope *function) {
    if (!function->name) {
        Dwarf_Attribute found;
        const char *linkage_name =
            dwarf_formstring(dwarf_attr_integrate(&function->die, DW_AT_linkage_name, &found));
        AUTO(buffer) qualified = {0};
        if (!linkage_name) {
            add_qualified_name(&qualified, declaration_of(function->die));
        }
        function->name = names_readable(linkage_name ? linkage_name : buffer_string(&qualified));
    }
    return *function->name ? function->name : NULL;
}

static const char *clean_path(debug_info *self, const char *path) {
    if (!path) {
        return NULL;
    }
    const char **known = FIND(one, self->read_paths, self->path_count, *one == path);
    if (!known) {
        known = APPEND(self->read_paths, self->path_count);
        *known = path;
        strings_adopt(&self->paths, text_clean(path));
    }
    return self->paths.items[known - self->read_paths];
}

static source_frame line_at(debug_info *self, scope *unit, uint64_t address) {
    Dwarf_Line *row = dwarf_getsrc_die(&unit->die, address);
    int line = 0;
    dwarf_lineno(row, &line);
    return (source_frame){NULL, clean_path(self, dwarf_linesrc(row, NULL, NULL)), (uint32_t)line};
}

static source_frame line_of_call(debug_info *self, scope *unit, scope *inlined) {
    Dwarf_Attribute found;
    Dwarf_Word file = 0;
    Dwarf_Word line = 0;
    Dwarf_Files *files = NULL;
    if (dwarf_formudata(dwarf_attr(&inlined->die, DW_AT_call_file, &found), &file) != 0 ||
        dwarf_getsrcfiles(&unit->die, &files, NULL) != 0) {
        return (source_frame){0};
    }
    dwarf_formudata(dwarf_attr(&inlined->die, DW_AT_call_line, &found), &line);
    return (source_frame){NULL, clean_path(self, dwarf_filesrc(files, file, NULL, NULL)),
                          (uint32_t)line};
}

size_t debug_info_frames(debug_info *self, uint64_t address, source_frame *frames, size_t most) {
    scope *unit = scope_within(self, &self->whole, address);
    if (!unit || !most) {
        return 0;
    }
    scope *innermost = unit;
    for (scope *inner = NULL; (inner = scope_within(self, innermost, address));) {
        innermost = inner;
    }
    source_frame place = line_at(self, unit, address);
    if (innermost == unit) {
        frames[0] = place;
        return place.file != NULL;
    }
    size_t count = 0;
    for (scope *one = innermost; one != unit && count < most; one = one->outer) {
        place.function = name_of(one);
        frames[count++] = place;
        place = line_of_call(self, unit, one);
    }
    return count;
}
