#include "cli/resume.h"

#include "base/path.h"
#include "cli/out_folder.h"
#include "result/json.h"
#include "result/load.h"

#include <string.h>

bool resume_load(const char *folder, result_set *earlier, bool *is_partial, errmsg *error) {
    AUTO_FREE char *partial = path_join(folder, PARTIAL_FILE);
    AUTO_FREE char *whole = path_join(folder, RESULT_FILE);
    *is_partial = path_exists(partial);
    const char *path = *is_partial ? partial : whole;
    return (path_is_folder(folder) || FAIL(error, "--resume: there is no folder %s", folder)) &&
           (!path_exists(path) || result_load(earlier, path, error));
}

static void fill(strings *given, strings *stored) {
    if (!given->count) {
        *given = *stored;
        *stored = (strings){0};
    }
}

static bool fill_from(arguments *args, result_set *earlier, errmsg *error) {
    const char *name = earlier->command ? earlier->command : "";
    if (strcmp(name, args->command->name) != 0) {
        return FAIL(error, "that folder holds a result of sbench %s, not of sbench %s", name,
                    args->command->name);
    }
    if (!earlier->arguments.count) {
        return true;
    }
    strings_adopt(&earlier->arguments, NULL);
    arguments stored;
    const bool ok = args_parse(&stored, args->command, earlier->arguments.items, error);
    fill(&args->operands, &stored.operands);
    for (int id = 0; id < OPTION_IDS; id++) {
        if (!((DELIVERY_OPTIONS | TAKES(HELP)) >> id & 1)) {
            fill(&args->values[id], &stored.values[id]);
        }
    }
    args_free(&stored);
    return ok;
}

bool resume_complete(arguments *args, errmsg *error) {
    const char *folder = args_value(args, OPTION_RESUME);
    if (!folder) {
        return true;
    }
    result_set earlier = {0};
    bool is_partial = false;
    const bool ok = resume_load(folder, &earlier, &is_partial, error) &&
                    (!earlier.format || fill_from(args, &earlier, error));
    result_free(&earlier);
    return ok &&
           (args->operands.count >= args->command->least_operands ||
            FAIL(error,
                 "%s does not say what was being run; give the whole command again, with --resume",
                 folder));
}
