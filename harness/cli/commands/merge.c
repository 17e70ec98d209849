#include "base/path.h"
#include "cli/commands/commands.h"
#include "cli/console.h"
#include "cli/saved.h"
#include "result/combine.h"
#include "result/json.h"

static bool check_destination(const arguments *args, errmsg *error) {
    const char *out = args_value(args, OPTION_OUT);
    char *file = out ? path_join(out, RESULT_FILE) : NULL;
    bool ok = true;
    for (size_t i = 0; out && ok && i < args->operands.count; i++) {
        const char *shard = args->operands.items[i];
        ok = (!path_same(shard, out) && !path_same(shard, file)) ||
             FAIL(error, "--out %s would replace the shard that is there", out);
    }
    free(file);
    return ok;
}

static int merge(const arguments *args) {
    errmsg error;
    const report_format *format = saved_format(args, &error);
    saved_results shards = {0};
    result_set whole = {0};
    out_folder folder = {0};
    const bool ok = format && check_destination(args, &error) &&
                    saved_load(&shards, &args->operands, &error) &&
                    combine_shards(&whole, shards.items, &args->operands, &error) &&
                    out_folder_open(&folder, args_value(args, OPTION_OUT), &error);
    const int code = ok ? saved_deliver(&whole, &folder, format, args) : console_fail(&error);
    out_folder_close(&folder);
    result_free(&whole);
    saved_free(&shards);
    return code;
}

const command merge_command = {
    .name = "merge",
    .usage = "RESULT...",
    .summary = "Join the shards of one run",
    .details = "It needs every shard, once. The whole is saved and printed like a run, with the "
               "same exit code.",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .options = TAKES(FORMAT) | TAKES(OUT) | TAKES(STRICT) | TAKES(QUIET),
    .run = merge,
};
