/* A card for each dataset, and one for the generators. */
#include "report/columns.h"
#include "report/html/markup.h"
#include "report/html/page.h"
#include "report/words.h"

/* The plot stands after the time and its spread. */
enum { COLUMNS_BEFORE_PLOT = 2 };

static html_role role_of(size_t index) {
    return index == 0 ? ROLE_LEAD : index == 1 ? ROLE_SPREAD : ROLE_NUMBER;
}

static void add_titles(html_table *rows, const ranking *group, const column *columns,
                       const chart_scale *scale) {
    html_row *row = html_next_row(rows, "");
    buffer_text(html_next_cell(row, ROLE_RANK), "#");
    buffer_text(html_next_cell(row, ROLE_NAME), group->label ? "solver" : "generator");
    for (size_t i = 0; columns[i].title; i++) {
        if (i == COLUMNS_BEFORE_PLOT) {
            html_axis(html_next_cell(row, ROLE_PLOT), scale, chart_round_time);
        }
        buffer_text(html_next_cell(row, role_of(i)), columns[i].title);
    }
    buffer_text(html_next_cell(row, ROLE_NUMBER), "peak memory");
}

static void add_plot(buffer *out, const chart_data *data, const result_entry *entry,
                     const chart_scale *scale) {
    if (chart_has_bar(entry)) {
        html_start_plot(out, scale);
        chart_bar(out, scale, entry, chart_look_of(data, entry->strategy));
    } else {
        buffer_format(
            out, "<svg aria-hidden=\"true\">%s<text x=\"18\" y=\"50%%\" dy=\".35em\">%s</text>",
            result_entry_failed(entry) ? "<use href=\"#cross\" x=\"6\" y=\"50%\"/>" : "",
            words_entry_status(entry));
    }
    buffer_text(out, "</svg>");
}

static void add_entry(html_table *rows, const chart_data *data, const placing *place,
                      const column *columns, const chart_scale *scale) {
    const result_entry *entry = place->entry;
    const bool ranked = place->rank && entry->dataset;
    html_row *row = html_next_row(rows, ranked && place->rank == 1 ? "first" : html_tone_of(entry));
    buffer *rank = html_next_cell(row, ROLE_RANK);
    if (ranked) {
        buffer_format(rank, "%zu", place->rank);
    }
    buffer_text(html_next_cell(row, ROLE_NAME), entry->strategy);
    for (size_t i = 0; columns[i].title; i++) {
        if (i == COLUMNS_BEFORE_PLOT) {
            add_plot(html_next_cell(row, ROLE_PLOT), data, entry, scale);
        }
        columns[i].write(html_next_cell(row, role_of(i)), entry);
    }
    buffer *memory = html_next_cell(row, ROLE_NUMBER);
    if (entry->peak_memory) {
        words_bytes(memory, entry->peak_memory);
    }
    words_entry_remarks(&row->note, entry);
    if (entry->host && !entry->dataset) {
        buffer_join(&row->note, "; ", "on ");
        buffer_text(&row->note, entry->host);
    }
}

static void add_ranking(buffer *out, const chart_data *data, const ranking *group) {
    const column *columns = columns_for(group->label ? KIND_SOLVER : KIND_GENERATOR);
    chart_scale scale = {0};
    chart_include_bars(&scale, group);
    chart_finish(&scale, 10, HTML_TICK_GAP);
    html_table rows = {0};
    add_titles(&rows, group, columns, &scale);
    for (size_t i = 0; i < group->count; i++) {
        add_entry(&rows, data, &group->places[i], columns, &scale);
    }
    html_table_print(out, &rows);
}

/* It is all that a folded card shows, so it names the winner and counts the failures. */
static void add_summary(buffer *out, const ranking *group, size_t index) {
    buffer text = {0};
    buffer_format(out, "<h3 id=\"set%zu\">", index);
    html_element(out, "span", group->label ? group->label : "generators");
    buffer_text(out, "</h3>");
    if (group->set) {
        words_dataset(&text, group->set);
    }
    html_take(out, "span class=\"dim\"", &text);
    size_t leaders = 0;
    size_t failed = 0;
    for (size_t i = 0; i < group->count; i++) {
        leaders += group->places[i].rank == 1;
        failed += result_entry_failed(group->places[i].entry);
    }
    if (leaders && group->label && group->count > 1) {
        buffer_format(&text, "fastest: %s", group->places[0].entry->strategy);
        if (leaders > 1) {
            buffer_format(&text, " and %zu more", leaders - 1);
        }
        html_take(out, "span class=\"pill good\"", &text);
    }
    if (failed) {
        buffer_format(out, "<span class=\"pill bad\">%zu failed</span>", failed);
    }
    buffer_text(out, "</summary>");
}

static void add_legend(buffer *out, const chart_data *data) {
    buffer_text(out,
                "<p class=\"about\">Mean time on a log scale: shorter is faster. Solvers within "
                "noise of each other share a rank.</p><ul class=\"keys\">");
    for (const chart_key *key = chart_keys; key->meaning; key++) {
        if (chart_key_is_needed(key, data->rankings.items, data->rankings.count)) {
            buffer_format(out, "<li><svg aria-hidden=\"true\">%s</svg>%s</li>", key->sample,
                          key->meaning);
        }
    }
    buffer_text(out, "</ul>");
}

void html_rankings(buffer *out, const html_page *page) {
    const chart_data *data = page->data;
    if (data->rankings.count) {
        add_legend(out, data);
    }
    for (size_t i = 0; i < data->rankings.count; i++) {
        html_start_card(out, html_starts_open(page->result->entry_count, i));
        add_summary(out, &data->rankings.items[i], i);
        add_ranking(out, data, &data->rankings.items[i]);
        html_latency(out, data, &data->rankings.items[i]);
        buffer_text(out, "</details>");
    }
}
