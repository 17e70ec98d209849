/* What it takes to judge the numbers, or to measure them again. */
#include "report/html/markup.h"
#include "report/html/page.h"
#include "report/words.h"

#include <string.h>

static void add_fact(buffer *out, const char *name, const char *text) {
    if (text && *text) {
        html_element(out, "dt", name);
        html_element(out, "dd", text);
    }
}

static void take_fact(buffer *out, const char *name, buffer *text) {
    add_fact(out, name, text->data);
    buffer_free(text);
}

static void add_count(buffer *out, const char *name, uint64_t count) {
    if (count) {
        buffer_format(out, "<dt>%s</dt><dd>%ju</dd>", name, (uintmax_t)count);
    }
}

static void add_time(buffer *out, const char *name, uint64_t ns) {
    buffer text = {0};
    if (ns) {
        words_time(&text, (double)ns);
    }
    take_fact(out, name, &text);
}

static void add_machine(buffer *out, const result_set *result) {
    buffer text = {0};
    buffer_text(out, "<dl>");
    add_fact(out, "host", result->host.name);
    add_fact(out, "processor", result->host.cpu);
    add_count(out, "cores", result->host.cores);
    add_fact(out, "system", result->host.system);
    add_fact(out, "sbench", result->version);
    add_fact(out, "built with", result->host.compiler);
    add_fact(out, "config", result->config);
    if (result->commit) {
        buffer_format(&text, "%s%s", result->commit, result->dirty ? ", modified" : "");
        take_fact(out, "commit", &text);
    }
    add_fact(out, "started", result->started);
    add_time(out, "took", result->wall_ns);
    buffer_text(out, "</dl>");
}

static void add_settings(buffer *out, const result_set *result) {
    const result_settings *settings = &result->settings;
    buffer text = {0};
    buffer_format(out, "<dl><dt>seed</dt><dd>%ju</dd>", (uintmax_t)settings->seed);
    add_time(out, "time budget", settings->time_ns);
    add_time(out, "timeout", settings->timeout_ns);
    if (settings->memory) {
        words_bytes(&text, settings->memory);
        take_fact(out, "memory limit", &text);
    }
    add_count(out, "batch", settings->batch);
    add_fact(out, "batch", settings->batch ? NULL : "auto");
    add_fact(out, "complete", settings->complete ? "yes" : "no");
    add_fact(out, "scramble", settings->scramble ? "yes" : "no");
    if (result->comparison_count && isfinite(settings->threshold)) {
        buffer_format(&text, "%g%%", 100 * settings->threshold);
        take_fact(out, "threshold", &text);
    }
    add_fact(out, "against", result->against);
    buffer_text(out, "</dl>");
}

static void add_titles(html_table *rows, const char *const *titles) {
    html_row *row = html_next_row(rows, "");
    for (size_t i = 0; titles[i]; i++) {
        buffer_text(html_next_cell(row, i ? ROLE_WORDS : ROLE_NAME), titles[i]);
    }
}

static void add_words(html_row *row, const char *text, int longest) {
    buffer_format(html_next_cell(row, ROLE_WORDS), "%.*s", longest, text ? text : "");
}

enum { WHOLE = -1, HASH_DIGITS = 12 };

static const char *variant_of(const result_set *result, const result_strategy *strategy) {
    for (size_t i = 0; i < result->entry_count; i++) {
        const result_entry *entry = &result->entries[i];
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
    html_table rows = {0};
    add_titles(&rows, (const char *const[]){"strategy", "from", "options", "variant", "compiler",
                                            "SHA-256", NULL});
    for (size_t i = 0; i < result->strategy_count; i++) {
        const result_strategy *one = &result->strategies[i];
        html_row *row = html_next_row(&rows, "");
        words_entry_name(html_next_cell(row, ROLE_NAME),
                         &(result_entry){.strategy = one->label, .side = one->side});
        add_words(row, one->command ? one->command : one->plugin, WHOLE);
        buffer *options = html_next_cell(row, ROLE_WORDS);
        if (one->function) {
            buffer_format(options, "function=%s, flags=%ju", one->function, (uintmax_t)one->flags);
        }
        for (size_t at = 0; at < one->option_count; at++) {
            const named_text *option = &one->options[at];
            buffer_join(options, ", ", option->name);
            buffer_format(options, "=%s", option->text ? option->text : "");
        }
        add_words(row, variant_of(result, one), WHOLE);
        add_words(row, one->compiler, WHOLE);
        add_words(row, one->sha256, HASH_DIGITS);
    }
    html_table_print(out, &rows);
}

static void add_datasets(buffer *out, const result_set *result) {
    html_table rows = {0};
    add_titles(&rows, (const char *const[]){"dataset", "from", "holds", "timeout", "scramble",
                                            "host", "SHA-256", NULL});
    for (size_t i = 0; i < result->dataset_count; i++) {
        const result_dataset *set = &result->datasets[i];
        html_row *row = html_next_row(&rows, "");
        buffer_text(html_next_cell(row, ROLE_NAME), set->label);
        add_words(row, set->source, WHOLE);
        words_dataset(html_next_cell(row, ROLE_WORDS), set);
        words_time(html_next_cell(row, ROLE_WORDS), (double)set->timeout_ns);
        add_words(row, set->scramble ? "yes" : "no", WHOLE);
        add_words(row, set->host, WHOLE);
        add_words(row, set->sha256, HASH_DIGITS);
    }
    html_table_print(out, &rows);
}

void html_method(buffer *out, const html_page *page) {
    const result_set *result = page->result;
    buffer_text(out, "<p class=\"about\">Each strategy ran in a process of its own, and its "
                     "answers were checked outside the timed part. ");
    if (result->comparison_count) {
        buffer_text(out,
                    "Old and new took turns on the same puzzles, in pairs of fresh processes.");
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
        html_start_card(out, false);
        buffer_text(out, "<h3>Strategies and datasets</h3></summary>");
        add_strategies(out, result);
        add_datasets(out, result);
        buffer_text(out, "</details>");
    }
}
