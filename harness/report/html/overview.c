/* Every solver on every dataset, in one table. */
#include "report/html/markup.h"
#include "report/html/page.h"
#include "report/words.h"

#include <string.h>

typedef struct standing {
    const char *label;
    size_t places; /* summed over the datasets */
    size_t index;
} standing;

/* The count, if it has no place. */
static size_t place_of(const ranking *group, const char *label) {
    size_t i = 0;
    while (i < group->count && strcmp(group->places[i].entry->strategy, label) != 0) {
        i++;
    }
    return i;
}

static int by_places(const void *left, const void *right) {
    const standing *a = left;
    const standing *b = right;
    if (a->places != b->places) {
        return a->places < b->places ? -1 : 1;
    }
    return (a->index > b->index) - (a->index < b->index);
}

/* From 0, the strongest, to 4. */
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

static void add_table(buffer *out, const ranking *groups, size_t group_count,
                      const standing *solvers, size_t count) {
    buffer_text(out, "<div class=\"card\"><div class=\"scroll pane\"><table class=\"matrix\">"
                     "<thead><tr><th></th>");
    for (size_t k = 0; k < group_count; k++) {
        buffer_format(out, "<th><a href=\"#set%zu\">", k);
        html_element(out, "span", groups[k].label);
        buffer_text(out, "</a></th>");
    }
    buffer_text(out, "</tr></thead><tbody>\n");
    for (size_t i = 0; i < count; i++) {
        buffer_text(out, "<tr><th>");
        html_element(out, "span", solvers[i].label);
        buffer_text(out, "</th>");
        for (size_t k = 0; k < group_count; k++) {
            const size_t place = place_of(&groups[k], solvers[i].label);
            if (place < groups[k].count) {
                add_cell(out, &groups[k].places[place]);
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
    size_t datasets = 0;
    while (datasets < data->rankings.count && data->rankings.items[datasets].label) {
        datasets++;
    }
    standing *solvers = NULL;
    size_t count = 0;
    for (size_t i = 0; i < data->series.count; i++) {
        standing one = {data->series.items[i], 0, i};
        bool solves = false;
        for (size_t k = 0; k < datasets; k++) {
            const size_t place = place_of(&data->rankings.items[k], one.label);
            solves |= place < data->rankings.items[k].count;
            one.places += place;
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
    free(solvers);
}
