#include "report/formats/formats.h"

#include "cli/commands/commands.h"
#include "cli/console.h"
#include "cli/result_io.h"
#include "result/json.h"

static int report(const arguments *args) {
    if (args_value(args, OPTION_SCHEMA)) {
        buffer text = {0};
        schema_write(&text);
        return console_print(&text);
    }
    errmsg error;
    const report_format *format = result_io_format(args, &error);
    AUTO(saved_results) all = {0};
    bool ok = format && result_io_load(&all, &args->operands, &error);
    ok = ok &&
         (all.count == 1 || format->takes_several ||
          FAIL(&error, "--format %s takes one result; sbench merge joins shards", format->name));
    result_io_sort_by_time(&all);
    return ok ? result_io_print(all.items, all.count, format) : console_fail(&error);
}

const command report_command = {
    .name = "report",
    .usage = "RESULT... [--format F]",
    .summary = "Render saved results again",
    .details =
        "A RESULT is a result.json or its folder. Given several, html shows the trend over them.",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .options = TAKES(FORMAT) | TAKES(SCHEMA),
    .run = report,
};
