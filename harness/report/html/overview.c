/* Every solver on every dataset, in one table. */
#include "report/html/markup.h"
#include "report/html/page.h"
#include "report/words.h"

#include <string.h>

typedef struct solver_row {
    const char *label;
    size_t place_sum; /* over all datasets; it orders the rows */
    size_t index;     /* in the result, which breaks ties */
} solver_row;

static const placing *place_of(const ranking *order, const char *label) {
    return FIND(place, order->places, order->count, strcmp(place->entry->strategy, label) == 0);
}

static int by_places(const void *left, const void *right) {
    const solver_row *a = left;
    const solver_row *b = right;
    return a->place_sum != b->place_sum ? COMPARE(a->place_sum, b->place_sum)
                                        : COMPARE(a->index, b->index);
}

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

static void add_table(buffer *out, const ranking *rankings, size_t datasets,
                      const solver_row *solvers, size_t count) {
    buffer_text(out, "<div class=\"card\"><div class=\"scroll pane\"><table class=\"matrix\">"
                     "<thead><tr><th></th>");
    for (size_t k = 0; k < datasets; k++) {
        buffer_format(out, "<th><a href=\"#set%zu\">", k);
        html_element(out, "span", rankings[k].label);
        buffer_text(out, "</a></th>");
    }
    buffer_text(out, "</tr></thead><tbody>\n");
    for (size_t i = 0; i < count; i++) {
        buffer_text(out, "<tr><th>");
        html_element(out, "span", solvers[i].label);
        buffer_text(out, "</th>");
        for (size_t k = 0; k < datasets; k++) {
            const placing *place = place_of(&rankings[k], solvers[i].label);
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
    const chart_data *data = page->data;
    /* The generators have the one ranking without a label, and it comes last. */
    const size_t datasets =
        SUM(order, data->rankings.items, data->rankings.count, order->label != NULL);
    AUTO_FREE solver_row *solvers = NULL;
    size_t count = 0;
    for (size_t i = 0; i < data->series.count; i++) {
        solver_row one = {data->series.items[i], 0, i};
        bool solves = false;
        for (EACH(order, data->rankings.items, datasets)) {
            const placing *place = place_of(order, one.label);
            solves |= place != NULL;
            one.place_sum += place ? (size_t)(place - order->places) : order->count;
        }
        if (solves) {
            *APPEND(solvers, count) = one;
        }
    }
    if (count > 1 && datasets > 1) {
        qsort(solvers, count, sizeof *solvers, by_places);
        buffer_text(out, "<p class=\"about\">Mean time per puzzle, and the ratio to the fastest on "
                         "the same puzzles. A stronger shade is nearer the fastest. * holds for "
                         "only some of the puzzles; ≥ is a bound, since some timed out.</p>");
        add_table(out, data->rankings.items, datasets, solvers, count);
    }
}
