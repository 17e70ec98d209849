#include "worker/extension.h"

sbench_pencilmarks extension_pencilmarks(const sbench_plugin *plugin) {
    const sbench_pencilmarks *offered =
        plugin->extension ? plugin->extension(SBENCH_PENCILMARKS) : NULL;
    sbench_pencilmarks copy = {0};
    if (offered && plugin->solve && SBENCH_HAS(sbench_pencilmarks, offered, solve)) {
        copy.solve = offered->solve;
    }
    if (offered && plugin->generate && SBENCH_HAS(sbench_pencilmarks, offered, generate)) {
        copy.generate = offered->generate;
    }
    return copy;
}
