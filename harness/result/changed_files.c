#include "result/changed_files.h"

#include "base/path.h"
#include "base/text.h"

#include <string.h>
#include <unistd.h>

static bool has_changed(const named_text *file, const result_strategy *other) {
    const char *name = path_name(file->name);
    return FIND(twin, other->files, other->file_count, text_same(path_name(twin->name), name)) &&
           !FIND(twin, other->files, other->file_count, text_same(twin->text, file->text));
}

static bool is_part_of_build(const named_text *file, const result_strategy *user) {
    static const char *const endings[] = {".so", ".dll", ".class", ".jar",  ".py",
                                          ".js", ".mjs", ".cjs",   ".wasm", ".rb",
                                          ".pl", ".pm",  ".lua",   ".php",  ".sh"};
    const char *name = path_name(file->name);
    return FIND(ending, endings, COUNT_OF(endings), text_ends(name, *ending)) ||
           strstr(name, ".so.") || access(file->name, X_OK) == 0 ||
           FIND(option, user->options, user->option_count,
                option->text && text_same(path_name(option->text), name));
}

const char *changed_files_find_build(const result_strategy *one, const result_strategy *other) {
    const named_text *found = FIND(file, one->files, one->file_count,
                                   has_changed(file, other) && is_part_of_build(file, one));
    return found ? path_name(found->name) : NULL;
}

void changed_files_warn(result_set *whole, const result_set *part) {
    for (size_t i = 0; i < LESSER(whole->strategy_count, part->strategy_count); i++) {
        const result_strategy *one = &whole->strategies[i];
        for (EACH(file, one->files, one->file_count)) {
            if (has_changed(file, &part->strategies[i])) {
                result_warn(whole,
                            "%s reads %s, which has changed since some of this was measured.",
                            one->label, path_name(file->name));
            }
        }
    }
}
