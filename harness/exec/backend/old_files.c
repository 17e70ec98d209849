#include "exec/backend/old_files.h"

#include "base/path.h"
#include "base/text.h"

#include <string.h>

char *checkout_counterpart(const checkout *self, const char *path) {
    const size_t length = strlen(self->working_tree);
    return text_starts(path, self->working_tree) && (path[length] == '/' || !path[length])
               ? mem_format("%s%s", self->folder, path + length)
               : NULL;
}

char *checkout_path(const checkout *self, const char *path) {
    AUTO_FREE char *joined = path_join(self->config_folder, path);
    AUTO_FREE char *plain = path_normal(joined);
    AUTO_FREE char *real = path_absolute(joined);
    char *old = checkout_counterpart(self, plain);
    old = old ? old : checkout_counterpart(self, real);
    old = old ? old : mem_text(real);
    return old;
}
