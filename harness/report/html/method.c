/* How a result was measured: the machine, the settings, the strategies and the datasets. */
#include "report/html/markup.h"
#include "report/html/page.h"
#include "report/words.h"

#include <string.h>

/* Facts are the cells of one row, shown as a list of titles and values. A count or a time of 0 is
 * not known, and is left out like any empty cell. */
static void add_count(table_row *facts, const char *title, uint64_t count) {
    buffer_format(table_add_cell(facts, ROLE_WORDS, title), "%.0ju", (uintmax_t)count);
}

static void add_time(table_row *facts, const char *title, uint64_t ns) {
    if (ns) {
        words_time(table_add_cell(facts, ROLE_WORDS, title), (double)ns);
    }
}

static void take_facts(buffer *out, table_row *facts) {
    buffer_text(out, "<dl>");
    for (size_t i = 0; i < facts->cell_count; i++) {
        html_element(out, "dt", facts->cells[i].text.length ? facts->cells[i].title : NULL);
        html_element(out, "dd", facts->cells[i].text.data);
    }
    buffer_text(out, "</dl>");
    table_row_free(facts);
}

static void add_machine(buffer *out, const result_set *result) {
    table_row facts = {0};
    table_add_text(&facts, ROLE_WORDS, "host", result->host.name);
    table_add_text(&facts, ROLE_WORDS, "processor", result->host.cpu);
    add_count(&facts, "cores", result->host.cores);
    table_add_text(&facts, ROLE_WORDS, "system", result->host.system);
    table_add_text(&facts, ROLE_WORDS, "sbench", result->version);
    table_add_text(&facts, ROLE_WORDS, "built with", result->host.compiler);
    table_add_text(&facts, ROLE_WORDS, "config", result->config);
    if (result->commit) {
        buffer_format(table_add_cell(&facts, ROLE_WORDS, "commit"), "%s%s", result->commit,
                      result->dirty ? ", modified" : "");
    }
    table_add_text(&facts, ROLE_WORDS, "started", result->started);
    add_time(&facts, "took", result->wall_ns);
    take_facts(out, &facts);
}

static void add_settings(buffer *out, const result_set *result) {
    const result_settings *settings = &result->settings;
    table_row facts = {0};
    buffer_format(table_add_cell(&facts, ROLE_WORDS, "seed"), "%ju", (uintmax_t)settings->seed);
    add_time(&facts, "time budget", settings->time_ns);
    add_time(&facts, "timeout", settings->timeout_ns);
    words_bytes(table_add_cell(&facts, ROLE_WORDS, "memory limit"), settings->memory);
    add_count(&facts, "batch", settings->batch);
    table_add_text(&facts, ROLE_WORDS, "batch", settings->batch ? NULL : "auto");
    table_add_text(&facts, ROLE_WORDS, "complete", settings->complete ? "yes" : "no");
    table_add_text(&facts, ROLE_WORDS, "scramble", settings->scramble ? "yes" : "no");
    if (result->comparison_count && isfinite(settings->threshold)) {
        buffer_format(table_add_cell(&facts, ROLE_WORDS, "threshold"), "%g%%",
                      100 * settings->threshold);
    }
    table_add_text(&facts, ROLE_WORDS, "against", result->against);
    take_facts(out, &facts);
}

static void add_hash(table_row *row, const char *sha256) {
    buffer_format(table_add_cell(row, ROLE_WORDS, "SHA-256"), "%.12s", sha256 ? sha256 : "");
}

static const char *variant_of(const result_set *result, const result_strategy *strategy) {
    for (EACH(entry, result->entries, result->entry_count)) {
        const bool same_side =
            !entry->side || !strategy->side || strcmp(entry->side, strategy->side) == 0;
        if (entry->variant && same_side && entry->kind == strategy->kind &&
            strcmp(entry->strategy, strategy->label) == 0) {
            return entry->variant;
        }
    }
    return NULL;
}

static void add_strategies(buffer *out, const result_set *result) {
    table rows = {0};
    for (EACH(one, result->strategies, result->strategy_count)) {
        table_row *row = table_add_row(&rows, TINT_NONE);
        words_entry_name(table_add_cell(row, ROLE_NAME, "strategy"),
                         &(result_entry){.strategy = one->label, .side = one->side});
        table_add_text(row, ROLE_WORDS, "from", one->command ? one->command : one->plugin);
        buffer *options = table_add_cell(row, ROLE_WORDS, "options");
        if (one->function) {
            buffer_format(options, "function=%s, flags=%ju", one->function, (uintmax_t)one->flags);
        }
        for (size_t k = 0; k < one->option_count; k++) {
            buffer_join(options, ", ", one->options[k].name);
            buffer_format(options, "=%s", one->options[k].text ? one->options[k].text : "");
        }
        table_add_text(row, ROLE_WORDS, "variant", variant_of(result, one));
        table_add_text(row, ROLE_WORDS, "compiler", one->compiler);
        add_hash(row, one->sha256);
    }
    html_table(out, &rows);
}

static void add_datasets(buffer *out, const result_set *result) {
    table rows = {0};
    for (EACH(set, result->datasets, result->dataset_count)) {
        table_row *row = table_add_row(&rows, TINT_NONE);
        table_add_text(row, ROLE_NAME, "dataset", set->label);
        table_add_text(row, ROLE_WORDS, "from", set->source);
        words_dataset(table_add_cell(row, ROLE_WORDS, "holds"), set);
        words_time(table_add_cell(row, ROLE_WORDS, "timeout"), (double)set->timeout_ns);
        table_add_text(row, ROLE_WORDS, "scramble", set->scramble ? "yes" : "no");
        table_add_text(row, ROLE_WORDS, "host", set->host);
        add_hash(row, set->sha256);
    }
    html_table(out, &rows);
}

void html_method(buffer *out, const html_page *page) {
    const result_set *result = page->result;
    buffer_text(out, "<p class=\"about\">Each strategy ran in a process of its own, and its "
                     "answers were checked outside the timed part. ");
    if (result->comparison_count) {
        buffer_text(out, "Old and new took turns on the same puzzles, in many pairs of fresh "
                         "processes, and then in a long-lived pair.");
    } else {
        words_legend(out, result);
        buffer_text(out, result->settings.batch == 1
                             ? "Every call had one puzzle, and latency is that of the first pass."
                             : "Mean times are of puzzles in batches. Latency is from a short pass "
                               "apart, in which a slower solver reaches fewer puzzles.");
    }
    buffer_text(out, "</p><div class=\"card facts\">");
    add_machine(out, result);
    add_settings(out, result);
    buffer_text(out, "</div>");
    if (result->strategy_count || result->dataset_count) {
        html_start_card(out, false, "Strategies and datasets");
        buffer_text(out, "</summary>");
        add_strategies(out, result);
        add_datasets(out, result);
        buffer_text(out, "</details>");
    }
}
