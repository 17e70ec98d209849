/* A card for each dataset, and one for the generators. */
#include "report/html/markup.h"
#include "report/html/page.h"
#include "report/ranking_table.h"
#include "report/words.h"

static void add_plot(table_row *row, const chart_data *data, const result_entry *entry,
                     const chart_scale *scale, const char *axis) {
    if (chart_has_bar(entry)) {
        buffer *plot = html_start_plot(row, scale, axis);
        chart_bar(plot, scale, entry, chart_look_of(data, entry->strategy));
        buffer_text(plot, "</svg>");
    } else {
        buffer_format(
            table_add_cell(row, ROLE_PLOT, axis),
            "<svg aria-hidden=\"true\">%s<text x=\"18\" y=\"50%%\" dy=\".35em\">%s</text></svg>",
            result_entry_failed(entry) ? "<use href=\"#cross\" x=\"6\" y=\"50%\"/>" : "",
            words_entry_status(entry));
    }
}

static void add_ranking(buffer *out, const chart_data *data, const ranking *order) {
    chart_scale scale = {0};
    chart_include_bars(&scale, order);
    chart_finish(&scale, 10, HTML_TICK_GAP);
    AUTO_FREE char *axis = html_axis(&scale, chart_round_time);
    table rows = ranking_table(order);
    for (size_t i = 0; i < order->count; i++) {
        const result_entry *entry = order->places[i].entry;
        add_plot(&rows.rows[i], data, entry, &scale, axis);
        if (entry->host && !entry->dataset) {
            buffer_join(&rows.rows[i].note, "; ", "on ");
            buffer_text(&rows.rows[i].note, entry->host);
        }
    }
    html_table(out, &rows);
}

/* A folded card shows only its heading, so that names the fastest and counts the failures. */
static void add_heading(buffer *out, const ranking *order, size_t index) {
    buffer text = {0};
    buffer_format(out, "<h3 id=\"set%zu\">", index);
    html_element(out, "span", order->label ? order->label : "generators");
    buffer_text(out, "</h3>");
    if (order->set) {
        words_dataset(&text, order->set);
    }
    html_take(out, "span class=\"dim\"", &text);
    const size_t fastest = SUM(place, order->places, order->count, place->rank == 1);
    const size_t failed =
        SUM(place, order->places, order->count, result_entry_failed(place->entry));
    const size_t unverified =
        SUM(place, order->places, order->count, result_entry_unverified(place->entry));
    if (fastest && order->count > 1) {
        buffer_format(&text, fastest > 1 ? "fastest: %s and %zu more" : "fastest: %s",
                      order->places[0].entry->strategy, fastest - 1);
        html_take(out, "span class=\"pill good\"", &text);
    }
    html_count_badge(out, TINT_BAD, failed, "failed");
    html_count_badge(out, TINT_WARN, unverified, "unverified");
    buffer_text(out, "</summary>");
}

static void add_legend(buffer *out, const chart_data *data) {
    buffer_text(out,
                "<p class=\"about\">Mean time on a log scale: shorter is faster. Solvers within "
                "noise of each other share a rank.</p><ul class=\"keys\">");
    for (const chart_key *key = chart_keys; key->meaning; key++) {
        if (chart_key_is_needed(key, data)) {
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
        html_start_card(out, html_starts_open(page->result->entry_count, i), NULL);
        add_heading(out, &data->rankings.items[i], i);
        add_ranking(out, data, &data->rankings.items[i]);
        html_latency(out, data, &data->rankings.items[i]);
        buffer_text(out, "</details>");
    }
}
