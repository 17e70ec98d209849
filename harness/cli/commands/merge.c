#include "base/path.h"
#include "cli/commands/commands.h"
#include "cli/console.h"
#include "cli/result_io.h"
#include "result/combine.h"
#include "result/json.h"

static bool check_destination(const arguments *args, errmsg *error) {
    const char *out = args_value(args, OPTION_OUT);
    AUTO_FREE char *file = out ? path_join(out, RESULT_FILE) : NULL;
    const bool replaces_shard = out && FIND(shard, args->operands.items, args->operands.count,
                                            path_same(*shard, out) || path_same(*shard, file));
    return !replaces_shard || FAIL(error, "--out %s would replace the shard that is there", out);
}

static int merge(const arguments *args) {
    errmsg error;
    const report_format *format = result_io_format(args, &error);
    AUTO(saved_results) shards = {0};
    result_set whole = {0};
    out_folder folder = {0};
    const bool ok = format && check_destination(args, &error) &&
                    result_io_load(&shards, &args->operands, &error) &&
                    combine_shards(&whole, shards.items, &args->operands, &error) &&
                    out_folder_open(&folder, args_value(args, OPTION_OUT), &error);
    whole.strict |= args_value(args, OPTION_STRICT) != NULL;
    const int code = ok ? result_io_deliver(&whole, &folder, format, args) : console_fail(&error);
    out_folder_close(&folder);
    result_free(&whole);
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
