#include "profile/profile.h"

#include "base/path.h"
#include "base/text.h"

#include <string.h>

enum { MOST_INLINED = 64 };

#define NOTABLE_SHARE 0.1

static bool is_of_system(const char *path) {
    return text_starts(path, "/usr/lib") || text_starts(path, "/lib") || *path != '/';
}

static bool is_own(const logged_file *file) {
    return file->role == FILE_OF_PLUGIN ||
           (file->role == FILE_OF_LIBRARY && !is_of_system(file->path));
}

static bool are_layouts(const logged_file *one, const logged_file *other) {
    return one->role == other->role && (one->role != FILE_OF_LIBRARY ||
                                        text_same(path_name(one->path), path_name(other->path)));
}

static symbol_file *open_built(const logged_file *layout, const built_files *built) {
    symbol_file *found = NULL;
    if (layout->path && layout->role == FILE_OF_PLUGIN) {
        found = symbol_file_of_bytes(built->plugin->data, built->plugin->length);
    } else if (layout->role == FILE_OF_LIBRARY) {
        char *const *path = FIND(one, built->relinked.items, built->relinked.count,
                                 text_same(path_name(*one), path_name(layout->path)));
        found = path ? symbol_file_open(*path) : NULL;
    }
    if (found && !symbol_file_has_debug_info(found)) {
        symbol_file_close(found);
        found = NULL;
    }
    return found;
}

static void open_files(profile *self, const built_files *built) {
    const buffer *plugin = built->plugin;
    const sample_log *log = self->log;
    self->files = mem_alloc(log->file_count, sizeof *self->files);
    for (size_t i = 0; i < log->file_count; i++) {
        const logged_file *logged = &log->files[i];
        const logged_file *first = FIND(other, log->files, i + 1, are_layouts(logged, other));
        AUTO_FREE char *name =
            text_clean(logged->role == FILE_OF_PLUGIN    ? "unnamed code"
                       : logged->role == FILE_OF_LIBRARY ? path_name(logged->path)
                                                         : "sbench");
        self->files[i] = (profiled_file){
            .symbols = logged->path ? symbol_file_open(logged->path)
                                    : symbol_file_of_bytes(plugin->data, plugin->length),
            .first_layout = (uint32_t)(first - log->files),
            .built = first == logged ? open_built(logged, built) : NULL,
            .name = mem_format("[%s]", name),
        };
    }
}

/* The file in whose addresses the sites of a first layout are given. */
static symbol_file *common_file(const profile *self, uint32_t first_layout) {
    const profiled_file *first = &self->files[first_layout];
    return first->built ? first->built : first->symbols;
}

static code_place in_common_file(const profile *self, code_place place) {
    if (place.file == NO_FILE) {
        return place;
    }
    const profiled_file *file = &self->files[place.file];
    const symbol_file *common = common_file(self, file->first_layout);
    if (common != file->symbols) {
        place.address = symbol_file_translate(file->symbols, place.address, common);
    }
    return (code_place){place.address, file->first_layout};
}

/* Time in an intrinsic, or in an inlined function of the standard library, belongs to its user. */
static bool is_system_source(const char *path) {
    return path && (text_starts(path, "/usr/include/") || text_starts(path, "/usr/lib") ||
                    text_starts(path, "/rustc/") || strstr(path, "/include/c++/") ||
                    text_ends(path, "intrin.h") || text_ends(path, "/arm_neon.h"));
}

static site resolve(const profile *self, code_place place) {
    site found = {.place = place, .file_name = "[generated code]"};
    source_frame frames[MOST_INLINED];
    size_t count = 0;
    if (place.file != NO_FILE) {
        symbol_file *symbols = common_file(self, place.file);
        found.is_of_sbench = self->log->files[place.file].role == FILE_OF_SBENCH;
        found.file_name = self->files[place.file].name;
        found.symbol = symbol_file_function(symbols, place.address);
        count = symbol_file_frames(symbols, place.address, frames, MOST_INLINED);
    }
    found.symbol = found.symbol ? found.symbol : found.file_name;
    if (!count) {
        frames[count++] = (source_frame){.function = found.symbol};
    }
    found.frames = mem_alloc(count, sizeof *frames);
    for (size_t i = 0; i < count; i++) {
        if (i == count - 1 || !is_system_source(frames[i].file)) {
            found.frames[found.frame_count++] = frames[i];
        }
    }
    return found;
}

/* The slots of the hash table hold a site's index plus 1. */
static void find_sites(profile *self) {
    const sample_log *log = self->log;
    const size_t slot_count = 2 * log->place_count + 1;
    AUTO_FREE uint32_t *slots = mem_alloc(slot_count, sizeof *slots);
    self->site_of = mem_alloc(log->place_count, sizeof *self->site_of);
    for (size_t i = 0; i < log->place_count; i++) {
        const code_place place = in_common_file(self, log->places[i]);
        size_t slot = (place.address * UINT64_C(0x9E3779B97F4A7C15) + place.file) % slot_count;
        while (slots[slot] && (self->sites[slots[slot] - 1].place.address != place.address ||
                               self->sites[slots[slot] - 1].place.file != place.file)) {
            slot = (slot + 1) % slot_count;
        }
        if (!slots[slot]) {
            const site found = resolve(self, place);
            *APPEND(self->sites, self->site_count) = found;
            slots[slot] = (uint32_t)self->site_count;
        }
        self->site_of[i] = slots[slot] - 1;
    }
}

static void weigh(profile *self) {
    const sample_log *log = self->log;
    double own = 0;
    double with_lines = 0;
    for (EACH(sample, log->samples, log->sample_count)) {
        const double weight = sample->header.weight;
        site *innermost = &self->sites[self->site_of[sample->first]];
        innermost->weight += weight;
        innermost->squares += weight * weight;
        self->weight += weight;
        if (innermost->place.file != NO_FILE && is_own(&log->files[innermost->place.file])) {
            self->files[innermost->place.file].weight += weight;
            own += weight;
            with_lines += innermost->frames->file ? weight : 0;
        }
    }
    self->has_lines = with_lines >= own / 2;
}

profile profile_of(const sample_log *log, const built_files *built) {
    profile self = {.log = log};
    open_files(&self, built);
    find_sites(&self);
    weigh(&self);
    for (size_t i = 0; i < log->file_count; i++) {
        if (self.files[i].weight > NOTABLE_SHARE * self.weight &&
            symbol_file_is_stripped(self.files[i].symbols)) {
            const logged_file *file = &log->files[i];
            self.stripped =
                path_name(file->role == FILE_OF_PLUGIN ? built->plugin_name : file->path);
        }
    }
    return self;
}

void profile_free(profile *self) {
    for (EACH(file, self->files, self->log->file_count)) {
        symbol_file_close(file->symbols);
        symbol_file_close(file->built);
        free(file->name);
    }
    for (EACH(one, self->sites, self->site_count)) {
        free(one->frames);
    }
    free(self->files);
    free(self->sites);
    free(self->site_of);
}

size_t site_depth(const site *self, detail level) {
    return level == DETAIL_INLINED ? self->frame_count : 1;
}

source_frame site_frame(const site *self, detail level, size_t index) {
    if (level == DETAIL_INLINED) {
        return self->frames[index];
    }
    source_frame outermost = self->frames[self->frame_count - 1];
    outermost.function = self->symbol;
    return level == DETAIL_SYMBOLS ? outermost : (source_frame){.function = self->file_name};
}

static int by_place(const void *left, const void *right) {
    const source_frame *one = &((const line_weight *)left)->frame;
    const source_frame *other = &((const line_weight *)right)->frame;
    if (one->line != other->line) {
        return COMPARE(one->line, other->line);
    }
    const int by_function = strcmp(one->function, other->function);
    return by_function ? by_function : strcmp(one->file, other->file);
}

static int by_weight(const void *left, const void *right) {
    const int order =
        COMPARE(((const line_weight *)right)->weight, ((const line_weight *)left)->weight);
    return order ? order : by_place(left, right);
}

line_weight *profile_lines(const profile *self, detail level, size_t *count) {
    line_weight *lines = mem_alloc(self->site_count + 1, sizeof *lines);
    size_t listed = 0;
    for (EACH(one, self->sites, self->site_count)) {
        const source_frame frame = site_frame(one, level, 0);
        if (frame.file && frame.line && one->weight > 0) {
            lines[listed++] = (line_weight){frame, one->weight};
        }
    }
    qsort(lines, listed, sizeof *lines, by_place);
    *count = 0;
    for (size_t i = 0; i < listed; i++) {
        if (*count && by_place(&lines[*count - 1], &lines[i]) == 0) {
            lines[*count - 1].weight += lines[i].weight;
        } else {
            lines[(*count)++] = lines[i];
        }
    }
    qsort(lines, *count, sizeof *lines, by_weight);
    return lines;
}
