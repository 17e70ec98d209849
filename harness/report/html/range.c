#include "report/html/range.h"

#include "report/html/history_chart.h"
#include "report/html/markup.h"

enum { MOST_OPEN_ROWS = 12 };

/* Those of a long history that have something to say stay in view. */
static void add_tables(buffer *out, range_section *section) {
    if (section->table.row_count <= MOST_OPEN_ROWS) {
        html_table(out, &section->table);
        return;
    }
    table events = {0};
    for (EACH(row, section->table.rows, section->table.row_count)) {
        if (row->tint >= TINT_GOOD && events.row_count < MOST_OPEN_ROWS) {
            table_row *copy = table_add_row(&events, row->tint);
            buffer_text(&copy->note, buffer_string(&row->note));
            for (EACH(cell, row->cells, row->cell_count)) {
                table_add_text(copy, cell->role, cell->title, cell->text.data);
            }
        }
    }
    html_table(out, &events);
    buffer_format(out, "<details><summary>All %zu commits</summary>", section->table.row_count);
    html_table(out, &section->table);
    buffer_text(out, "</details>");
}

static void add_badges(buffer *out, const result_set *result, const range_section *section) {
    size_t counts[VERDICT_SLOWER + 1] = {0};
    size_t failed = 0;
    size_t unbuilt = 0;
    for (size_t i = 0; i < section->table.row_count; i++) {
        const range_reading *step = range_marked_step(&result->range, section->readings[i]);
        counts[step ? step->verdict : VERDICT_SAME]++;
        failed += reading_failed(section->readings[i]->state);
        unbuilt += section->readings[i]->state == READING_UNBUILT;
    }
    html_count_badge(out, TINT_BAD, failed, "failed");
    html_count_badge(out, TINT_BAD, counts[VERDICT_SLOWER], "slower");
    html_count_badge(out, TINT_GOOD, counts[VERDICT_FASTER], "faster");
    html_count_badge(out, TINT_DIM, unbuilt, "not built");
}

static void add_legend(buffer *out, const result_set *result) {
    buffer legend = {0};
    words_range_legend(&legend, result);
    html_take(out, "p class=\"about\"", &legend);
}

void html_history(buffer *out, const html_page *page) {
    if (!range_is_history(page->result)) {
        return;
    }
    add_legend(out, page->result);
    AUTO(range_sections) sections = range_sections_of(page->result, false);
    for (EACH(section, sections.items, sections.count)) {
        html_start_card(out,
                        html_starts_open(10 * sections.count, (size_t)(section - sections.items)),
                        section->title);
        add_badges(out, page->result, section);
        buffer_text(out, "</summary><figure class=\"cactus history\"><svg role=\"img\" "
                         "aria-label=\"Time per puzzle at each commit\">");
        history_chart_draw(out, page->result, section);
        buffer_text(out, "</svg><figcaption>Lower is faster. " HISTORY_CHART_KEY
                         "</figcaption></figure>");
        add_tables(out, section);
        buffer_text(out, "</details>");
    }
}

void html_bisection(buffer *out, const html_page *page) {
    if (range_is_history(page->result)) {
        return;
    }
    add_legend(out, page->result);
    AUTO(range_sections) sections = range_sections_of(page->result, false);
    for (EACH(section, sections.items, sections.count)) {
        html_start_card(out, true, section->title);
        buffer_text(out, "</summary>");
        html_table(out, &section->table);
        buffer_text(out, "</details>");
    }
}
