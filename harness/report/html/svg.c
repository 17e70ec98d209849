/* A run's rankings as one picture, for a README. It brings its own background, so it is legible on
 * any page, and all datasets share one scale. */
#include "base/text.h"
#include "report/escape.h"
#include "report/html/chart.h"
#include "report/html/history_chart.h"
#include "report/html/page.h"
#include "report/words.h"

/* These are in pixels. */
enum { WIDTH = 800, EDGE = 20, ROW = 22, PLOT_LEFT = 150, PLOT_WIDTH = 400, KEY_WIDTH = 240 };

/* These are in columns of text, since nothing here can measure a font. */
enum { LONGEST_NAME = 15, LONGEST_LINE = 92 };

static const struct {
    void (*write)(buffer *out, const result_entry *entry);
    const char *title;
    int right;
} figures[] = {
    {words_entry_time, "time", 635},
    {words_entry_ratio, "ratio", 715},
    {words_entry_coverage, "covered", WIDTH - EDGE},
};

/* Adds the text, cut short to fit that many columns, and frees it. */
static void add_fitted(buffer *out, buffer *text, size_t columns) {
    AUTO(buffer) fitted = {0};
    AUTO_FREE char *clean = text_clean(buffer_string(text));
    const bool too_long = text_width(clean) > columns;
    for (const char *next = clean; *next; next++) {
        const bool starts_character = ((unsigned char)*next & 0xC0) != 0x80;
        if (too_long && starts_character && text_width(buffer_string(&fitted)) + 1 >= columns) {
            buffer_text(&fitted, "…");
            break;
        }
        buffer_char(&fitted, *next);
    }
    escape_xml(out, buffer_string(&fitted));
    buffer_free(text);
}

static void add_text(buffer *out, const char *style, int x, size_t top, buffer *text,
                     size_t columns) {
    buffer_format(out, "<text class=\"%s\" x=\"%d\" y=\"%zu\">", style, x, top + 15);
    add_fitted(out, text, columns);
    buffer_text(out, "</text>\n");
}

static void start_plot(buffer *out, size_t top, size_t height) {
    buffer_format(out, "<svg x=\"%d\" y=\"%zu\" width=\"%d\" height=\"%zu\">", PLOT_LEFT, top,
                  PLOT_WIDTH, height);
}

static void add_row(buffer *out, const chart_data *data, const chart_scale *scale,
                    const placing *place, size_t top) {
    const result_entry *entry = place->entry;
    const bool fastest = place->rank == 1;
    buffer text = {0};
    buffer_text(&text, entry->strategy);
    add_text(out, fastest ? "end strong" : "end", PLOT_LEFT - 10, top, &text, LONGEST_NAME);
    if (chart_has_bar(entry)) {
        start_plot(out, top, ROW);
        chart_grid(out, scale);
        chart_bar(out, scale, entry, chart_look_of(data, entry->strategy));
        buffer_text(out, "</svg>\n");
    } else {
        words_entry_answers(&text, entry);
        add_text(out, result_entry_failed(entry) ? "bad strong" : "dim", PLOT_LEFT, top, &text,
                 LONGEST_LINE);
    }
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        figures[i].write(&text, entry);
        const char *style = i ? "end dim" : fastest ? "end strong" : "end";
        add_text(out, style, figures[i].right, top, &text, LONGEST_NAME);
    }
}

/* This and the next three functions draw from `top` down, and return where they end. */
static size_t add_axis(buffer *out, const chart_scale *scale, size_t top) {
    start_plot(out, top, ROW);
    chart_labels(out, scale, chart_round_time, 15);
    buffer_text(out, "</svg>\n");
    return top + ROW;
}

static size_t add_ranking(buffer *out, const chart_data *data, const chart_scale *scale,
                          const ranking *order, size_t top) {
    buffer text = {0};
    buffer_format(out, "<line class=\"grid\" x1=\"%d\" x2=\"%d\" y1=\"%zu\" y2=\"%zu\"/>\n", EDGE,
                  WIDTH - EDGE, top, top);
    buffer_format(out, "<text x=\"%d\" y=\"%zu\"><tspan class=\"strong\">", EDGE, top + 19);
    buffer_text(&text, order->label ? order->label : "generators");
    add_fitted(out, &text, LONGEST_LINE / 3);
    buffer_text(out, "</tspan><tspan class=\"dim\" dx=\"10\">");
    if (order->set) {
        words_dataset(&text, order->set);
    }
    add_fitted(out, &text, LONGEST_LINE * 2 / 3);
    buffer_text(out, "</tspan></text>\n");
    top += ROW + 4;
    for (size_t i = 0; i < order->count; i++, top += ROW) {
        add_row(out, data, scale, &order->places[i], top);
    }
    return top + 6;
}

static size_t add_keys(buffer *out, const chart_data *data, size_t top) {
    int x = EDGE;
    for (const chart_key *key = chart_keys; key->meaning; key++) {
        if (chart_key_is_needed(key, data)) {
            buffer_format(out,
                          "<g class=\"dim\" transform=\"translate(%d %zu)\">%s"
                          "<text x=\"42\" y=\"14\">%s</text></g>\n",
                          x, top + 6, key->sample, key->meaning);
            x += KEY_WIDTH + EDGE;
        }
    }
    return top + ROW + 6;
}

static size_t add_chart(buffer *out, const chart_data *data, size_t top) {
    chart_scale scale = {0};
    for (size_t i = 0; i < data->rankings.count; i++) {
        chart_include_bars(&scale, &data->rankings.items[i]);
    }
    chart_finish(&scale, 10, 11);
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        buffer title = {0};
        buffer_text(&title, figures[i].title);
        add_text(out, "end dim", figures[i].right, top, &title, LONGEST_NAME);
    }
    top = add_axis(out, &scale, top);
    for (size_t i = 0; i < data->rankings.count; i++) {
        top = add_ranking(out, data, &scale, &data->rankings.items[i], top);
    }
    return add_keys(out, data, add_axis(out, &scale, top - 6));
}

static size_t add_history(buffer *out, const result_set *result, size_t top) {
    enum { LEFT = EDGE + 50, ABOVE = 36, HEIGHT = 180, BELOW = 34 };
    AUTO(range_sections) sections = range_sections_of(result, false);
    buffer text = {0};
    for (EACH(section, sections.items, sections.count)) {
        buffer_text(&text, section->title);
        add_text(out, "strong", EDGE, top, &text, LONGEST_LINE);
        top += ROW + ABOVE;
        buffer_format(out, "<svg x=\"%d\" y=\"%zu\" width=\"%d\" height=\"%d\">", LEFT, top,
                      WIDTH - LEFT - 2 * EDGE, HEIGHT);
        history_chart_draw(out, result, section);
        buffer_text(out, "</svg>\n");
        top += HEIGHT + BELOW;
    }
    buffer_text(&text, HISTORY_CHART_KEY);
    add_text(out, "dim", EDGE, top, &text, LONGEST_LINE);
    return top + ROW;
}

static size_t add_warning(buffer *out, const char *sentence, size_t top) {
    AUTO(strings) words = text_split(sentence, " ");
    buffer line = {0};
    buffer_text(&line, "Warning:");
    for (EACH(word, words.items, words.count)) {
        if (text_width(line.data) + 1 + text_width(*word) > LONGEST_LINE) {
            add_text(out, "warn", EDGE, top, &line, LONGEST_LINE);
            top += ROW;
        }
        buffer_join(&line, " ", *word);
    }
    add_text(out, "warn", EDGE, top, &line, LONGEST_LINE);
    return top + ROW;
}

void report_svg(const report_input *input, buffer *out) {
    const result_set *result = &input->results[input->count - 1];
    AUTO(chart_data) data = chart_data_of(result);
    const bool is_history = range_is_history(result);
    const char *title = is_history ? "Time per puzzle at each commit: lower is faster"
                        : data.rankings.count
                            ? "Time per puzzle, on a log scale: shorter is faster"
                            : "This result has no rankings; sbench run makes them.";
    AUTO(buffer) body = {0};
    buffer text = {0};
    buffer_text(&text, title);
    add_text(&body, "title strong", EDGE, EDGE - 4, &text, LONGEST_LINE);
    words_origin(&text, result);
    add_text(&body, "dim", EDGE, EDGE + ROW - 4, &text, LONGEST_LINE);
    size_t height = EDGE + 2 * ROW;
    height = data.rankings.count ? add_chart(&body, &data, height) : height;
    height = is_history ? add_history(&body, result, height) : height;
    for (EACH(sentence, result->warnings.items, result->warnings.count)) {
        height = add_warning(&body, *sentence, height);
    }
    height += EDGE / 2;

    buffer_format(out,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%zu\" "
                  "viewBox=\"0 0 %d %zu\" class=\"plain\" role=\"img\" font-size=\"13\" "
                  "font-family=\"system-ui, 'Segoe UI', Helvetica, Arial, sans-serif\">\n"
                  "<title>%s</title>\n<style>\n%s"
                  ".end { text-anchor: end; }\n.strong { font-weight: 600; }\n"
                  ".title { font-size: 17px; }\n</style>\n",
                  WIDTH, height, WIDTH, height, title, chart_style);
    chart_shapes(out);
    buffer_format(out,
                  "\n<rect class=\"paper grid\" x=\".5\" y=\".5\" width=\"%d\" height=\"%zu\" "
                  "rx=\"10\"/>\n%s</svg>\n",
                  WIDTH - 1, height - 1, body.data);
}
