#include "cli/choices.h"
#include "cli/commands/commands.h"
#include "cli/console.h"
#include "exec/backend/pencilmarks.h"
#include "stream/generating.h"

static bool print_boards(void *context, const uint8_t *boards, uint32_t count, errmsg *error) {
    writer *output = context;
    writer_boards(output, boards, count);
    return console_write(&output->text, error);
}

static bool read_order(const arguments *args, generating *order, writer *output, errmsg *error) {
    const section *part = order->generator->section;
    order->count = part->count;
    return args_number(args, OPTION_COUNT, 1, INT64_MAX, &order->count, error) &&
           (order->count || FAIL(error, "say how many to generate, with --count N")) &&
           choices_shape(args, part->box, &order->shape, error) &&
           choices_layout(args, &output->layout, error) &&
           choices_threads(args, &order->workers, error);
}

static int generate(const arguments *args) {
    errmsg error;
    AUTO(plan) chosen = {0};
    AUTO_STRATEGY *generator =
        choices_strategy(args, &chosen, args->operands.items[0], SECTION_GENERATOR, false, &error);
    AUTO(writer) output = {0};
    generating order = {.generator = generator,
                        .settings = chosen.run.settings,
                        .context = &output,
                        .deliver = print_boards};
    if (!generator || !read_order(args, &order, &output, &error)) {
        return console_fail(&error);
    }
    output.shape = strategy_shape(generator, order.shape);
    if (!writer_check(&output, &error)) {
        return console_fail(&error);
    }
    outcome made;
    order.settings.timeout_ns = 0;
    generating_run(&order, &made);
    return console_outcome(generator->label, &made);
}

const command generate_command = {
    .name = "generate",
    .usage = "STRATEGY --count N",
    .summary = "Print grids or puzzles",
    .details = "The same seed and options give the same output, whatever the number of threads.",
    .least_operands = 1,
    .most_operands = 1,
    .options = STRATEGY_OPTIONS | TAKES(COUNT) | TAKES(SEED) | TAKES(TO) | TAKES(BOX) |
               TAKES(THREADS) | TAKES(SET),
    .run = generate,
};
