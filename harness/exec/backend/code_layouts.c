#include "exec/backend/code_layouts.h"

#include "base/path.h"
#include "base/text.h"
#include "toolchain/link_record.h"

#include <string.h>

enum { MOST_LIBRARIES = 64 };

static const relinked_file *find(const layout_set *self, const char *original) {
    return FIND(file, self->files, self->count, strcmp(file->original, original) == 0);
}

static void add(layout_set *self, const char *records, const char *path, const buffer *binary,
                bool is_needed) {
    AUTO_FREE char *record = link_record_of(records, binary);
    if (self->failure || !path_is_folder(record) || find(self, path) ||
        FIND(file, self->files, self->count, is_needed && text_same(file->name, path_name(path)))) {
        return;
    }
    relinked_file *file = APPEND(self->files, self->count);
    *file = (relinked_file){mem_text(path), mem_text(path_name(path)), is_needed, {0}};
    errmsg error;
    if (!relink_open(&file->layouts, binary, file->name, record, &error)) {
        char *failure =
            mem_format("The file %s has no other layouts, as %.300s", file->name, error.text);
        for (char *end = failure; (end = strchr(end, '\n'));) {
            *end = ' ';
        }
        layout_set_free(self);
        self->failure = failure;
    }
}

void layout_set_add(layout_set *self, const char *records, const char *path, const buffer *binary) {
    add(self, records, path, binary, false);
}

static void add_needed(layout_set *self, const char *records, const library *user,
                       const char *search_path, strings *seen) {
    AUTO(strings) folders = text_split(search_path, ":");
    for (EACH(name, user->needed.items, user->needed.count)) {
        for (size_t i = 0; i < folders.count && !strchr(*name, '/') &&
                           !strings_contain(seen, *name) && seen->count < MOST_LIBRARIES;
             i++) {
            AUTO_FREE char *path = path_join(folders.items[i], *name);
            AUTO(library) found = {0};
            if (library_read(&found, path, IGNORE_ERROR)) {
                strings_add(seen, *name);
                add(self, records, path, &found.content, true);
                AUTO_FREE char *both =
                    mem_format("%s:%s", search_path, found.search_path ? found.search_path : "");
                add_needed(self, records, &found, both, seen);
            }
        }
    }
}

void layout_set_add_needed(layout_set *self, const char *records, const library *user,
                           const char *search_path) {
    AUTO(strings) seen = {0};
    add_needed(self, records, user, search_path, &seen);
}

char *layout_set_path(const layout_set *self, const char *original, uint32_t layout) {
    const relinked_file *file = find(self, original);
    AUTO_FREE char *folder = file ? relink_folder(&file->layouts, layout) : NULL;
    return file ? path_join(folder, file->name) : NULL;
}

char *layout_set_search_path(const layout_set *self, uint32_t layout, const char *rest) {
    buffer folders = {0};
    for (EACH(file, self->files, self->count)) {
        AUTO_FREE char *folder = relink_folder(&file->layouts, layout);
        if (file->is_needed) {
            buffer_join(&folders, ":", folder);
        }
    }
    if (rest) {
        buffer_join(&folders, ":", rest);
    }
    return folders.data;
}

void layout_set_free(layout_set *self) {
    for (EACH(file, self->files, self->count)) {
        free(file->original);
        free(file->name);
        cache_entry_free(&file->layouts);
    }
    free(self->files);
    free(self->failure);
    *self = (layout_set){0};
}
