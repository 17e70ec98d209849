#include "exec/plugin/lasting_copy.h"

#include "base/path.h"
#include "os/files.h"

static bool write_copy(const char *folder, const void *context, errmsg *error) {
    const strategy *plugin = context;
    AUTO_FREE char *path = path_join(folder, path_name(plugin->state));
    return files_put(path, &plugin->library.content, 0777, error);
}

int lasting_copy_open(const strategy *plugin, errmsg *error) {
    const char *file = path_name(plugin->state);
    AUTO_FREE char *name = mem_format("library-%.32s-%.100s", plugin->library.sha256.hex, file);
    AUTO(cache_entry) entry = {0};
    if (!cache_open(&entry, name, write_copy, plugin, error)) {
        return -1;
    }
    AUTO_FREE char *path = path_join(entry.folder, file);
    return path_open(path, error);
}
