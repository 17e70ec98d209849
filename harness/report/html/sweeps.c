/* A card for each sweep on each dataset: its winner, a plot and a heat map. */
#include "report/html/markup.h"
#include "report/html/page.h"
#include "report/html/sweep_axes.h"
#include "report/sweep_words.h"
#include "report/words.h"

/* Builds are often within a few percent, so the shades divide the sweep's own range of times. */
static int shade_of(const ranking *sweep, const placing *place) {
    const size_t ranked = SUM(one, sweep->places, sweep->count, one->rank != 0);
    const result_entry *winner = sweep->places->entry;
    const double share = log(ranking_ratio(place->entry, winner)) /
                         log(ranking_ratio(sweep->places[ranked - 1].entry, winner));
    return place->rank == 1 ? 0 : share < 0.25 ? 1 : share < 0.5 ? 2 : share < 0.75 ? 3 : 4;
}

static void add_cell(buffer *out, const ranking *sweep, const placing *place) {
    const result_entry *entry = place->entry;
    buffer text = {0};
    if (place->rank) {
        buffer_format(out, "<td class=\"shade%d\">", shade_of(sweep, place));
    } else {
        buffer_format(out, "<td class=\"%s\">", html_class_of(words_entry_tint(entry)));
    }
    words_entry_outcome(&text, entry);
    buffer_text(&text, chart_is_partial(entry) ? "*" : "");
    html_take(out, "b", &text);
    if (place->rank == 1) {
        buffer_text(&text, "fastest");
    } else if (place->rank) {
        words_ratio(&text, ranking_ratio(entry, sweep->places->entry));
    }
    html_take(out, "small", &text);
    if (entry->cores > 1 && isfinite(sweep_speed_up(sweep, entry))) {
        buffer_text(&text, "speed-up ");
        words_ratio(&text, sweep_speed_up(sweep, entry));
        html_take(out, "small", &text);
    }
    buffer_text(out, "</td>");
}

/* The key with the fewest values makes the columns, since a page has more room downwards. */
static void add_heat_map(buffer *out, const ranking *sweep, const sweep_axes *axes) {
    const sweep_axis *columns = axes->items;
    for (EACH(axis, axes->items, axes->count)) {
        columns = axis->values.count < columns->values.count ? axis : columns;
    }
    AUTO(sweep_series_list) rows = sweep_series_along(sweep, axes, columns);
    buffer_text(out, "<div class=\"scroll\"><table class=\"matrix sweep\"><thead><tr><th></th>");
    for (EACH(value, columns->values.items, columns->values.count)) {
        AUTO_FREE char *title = mem_format("%s = %s", columns->key, *value);
        html_element(out, "th", title);
    }
    buffer_text(out, "</tr></thead><tbody>\n");
    for (EACH(row, rows.items, rows.count)) {
        buffer_text(out, "<tr>");
        html_element(out, "th", *row->name ? row->name : " ");
        for (EACH(place, row->places, columns->values.count)) {
            if (*place) {
                add_cell(out, sweep, *place);
            } else {
                buffer_text(out, "<td></td>");
            }
        }
        buffer_text(out, "</tr>\n");
    }
    buffer_text(out, "</tbody></table></div>");
    if (FIND(place, sweep->places, sweep->count, chart_is_partial(place->entry))) {
        html_element(out, "h5", "* holds for only some of the puzzles.");
    }
}

static void add_card(buffer *out, const ranking *sweep, bool open) {
    AUTO(sweep_axes) axes = sweep_axes_of(sweep);
    buffer text = {0};
    buffer_text(&text, sweep->places->entry->sweep);
    if (sweep->label) {
        buffer_format(&text, " on %s", sweep->label);
    }
    html_start_card(out, open, text.data);
    buffer_cut(&text, 0);
    words_sweep_winner(&text, sweep);
    html_take(out, "span class=\"dim\"", &text);
    buffer_text(out, "</summary>");
    const sweep_axis *along = NULL;
    for (EACH(axis, axes.items, axes.count)) {
        if (axis->is_numeric && (!along || axis->values.count > along->values.count)) {
            along = axis;
        }
    }
    if (along && sweep->places->rank) {
        html_sweep_plot(out, sweep, &axes, along);
    }
    if (axes.items && (axes.count > 1 || !along)) {
        add_heat_map(out, sweep, &axes);
    }
    buffer_text(out, "</details>");
}

void html_sweeps(buffer *out, const html_page *page) {
    size_t cards = 0;
    for (EACH(order, page->data->rankings.items, page->data->rankings.count)) {
        AUTO(ranking_list) sweeps = ranking_list_of_sweeps(order);
        for (EACH(sweep, sweeps.items, sweeps.count)) {
            if (sweep->count < 2) {
                continue;
            }
            buffer_text(out, cards
                                 ? ""
                                 : "<p class=\"about\">Each sweep's combinations among themselves. "
                                   "A stronger shade is nearer the fastest, and ratios are on the "
                                   "same puzzles.</p>");
            add_card(out, sweep, html_starts_open(page->result->entry_count, cards++));
        }
    }
}
