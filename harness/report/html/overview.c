/* Every solver on every dataset, in one table. */
#include "report/overview.h"
#include "report/html/markup.h"
#include "report/html/page.h"
#include "report/words.h"

/* The fastest has shade 0, the strongest, and the slowest have 4. */
static int shade_of(const placing *place) {
    const double ratio = place->entry->ratio_to_fastest;
    return place->rank == 1 ? 0 : ratio < 2 ? 1 : ratio < 10 ? 2 : ratio < 100 ? 3 : 4;
}

static void add_cell(buffer *out, const placing *place) {
    const result_entry *entry = place->entry;
    buffer text = {0};
    if (place->rank) {
        buffer_format(out, "<td class=\"shade%d\">", shade_of(place));
    } else {
        buffer_format(out, "<td class=\"%s\">", html_class_of(words_entry_tint(entry)));
    }
    words_entry_outcome(&text, entry);
    buffer_text(&text, chart_is_partial(entry) ? "*" : "");
    html_take(out, "b", &text);
    if (place->rank == 1) {
        buffer_text(&text, "fastest");
    } else {
        words_entry_ratio(&text, entry);
    }
    html_take(out, "small", &text);
    buffer_text(out, "</td>");
}

static void add_table(buffer *out, const overview *all) {
    buffer_text(out, "<div class=\"card\"><div class=\"scroll pane\"><table class=\"matrix\">"
                     "<thead><tr><th></th>");
    for (size_t k = 0; k < all->column_count; k++) {
        buffer_format(out, "<th><a href=\"#set%zu\">", k);
        html_element(out, "span", all->columns[k].label);
        buffer_text(out, "</a></th>");
    }
    buffer_text(out, "</tr></thead><tbody>\n");
    for (EACH(row, all->rows, all->row_count)) {
        buffer_text(out, "<tr><th>");
        html_element(out, "span", row->first->strategy);
        buffer_text(out, row->first->counts_only ? " <small>counts only</small></th>" : "</th>");
        for (size_t k = 0; k < all->column_count; k++) {
            const placing *place = overview_cell(row, &all->columns[k]);
            if (place) {
                add_cell(out, place);
            } else {
                buffer_text(out, "<td></td>");
            }
        }
        buffer_text(out, "</tr>\n");
    }
    buffer_text(out, "</tbody></table></div></div>");
}

void html_overview(buffer *out, const html_page *page) {
    AUTO(overview) all = overview_of(&page->data->rankings);
    if (all.row_count > 1 && all.column_count > 1) {
        buffer_text(out, "<p class=\"about\">Mean time per puzzle, and the ratio to the fastest on "
                         "the same puzzles. A stronger shade is nearer the fastest. * holds for "
                         "only some of the puzzles; ≥ is a bound, since some timed out.</p>");
        add_table(out, &all);
    }
}
