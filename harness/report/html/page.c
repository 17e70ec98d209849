/* The report for a browser: one file that needs no script and fetches nothing. */
#include "report/html/page.h"

#include "base/text.h"
#include "report/headline.h"
#include "report/html/markup.h"
#include "report/html/profiles.h"
#include "report/html/range.h"
#include "report/words.h"

static const struct {
    const char *id;
    const char *title;
    void (*write)(buffer *out, const html_page *page);
} sections[] = {
    {"trend", "Trend", html_trend},
    {"history", "History", html_history},
    {"changes", "What changed", html_comparisons},
    {"slower", "Puzzles that changed most", html_slower_puzzles},
    {"profiles", "Where the time goes", html_profiles},
    {"overview", "At a glance", html_overview},
    {"failures", "Failures", html_failures},
    {"sweeps", "Sweeps", html_sweeps},
    {"search", "The search", html_bisection},
    {"rankings", "Rankings", html_rankings},
    {"timeouts", "Timeouts", html_timeouts},
    {"method", "How it was measured", html_method},
};

static void add_head(buffer *out, const char *headline) {
    buffer title = {0};
    buffer_format(&title, "sbench: %s", headline);
    buffer_text(out, "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
                     "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                     "<meta http-equiv=\"Content-Security-Policy\" "
                     "content=\"default-src 'none'; style-src 'unsafe-inline'; img-src data:\">\n"
                     "<link rel=\"icon\" href=\"data:,\">\n");
    html_take(out, "title", &title);
    buffer_format(out, "\n<style>\n%s%s%s</style></head>\n", chart_style, page_style, flame_style);
}

static void add_tile(buffer *out, double count, const char *noun, tint shade) {
    buffer_format(out, "<li><b class=\"%s\">", count > 0 ? html_class_of(shade) : "");
    words_count(out, count);
    buffer_format(out, "</b> %s</li>", noun);
}

static void add_tiles(buffer *out, const result_set *result) {
    double checked = 0;
    double unverified = 0;
    double wrong = 0;
    double crashed = 0;
    double timed_out = 0;
    for (size_t i = 0; i < result->entry_count; i++) {
        checked += (double)result->entries[i].checked;
        unverified += (double)result->entries[i].unverified;
        wrong += (double)result->entries[i].wrong;
        crashed += (double)result->entries[i].crashed;
        timed_out += (double)result->entries[i].timed_out;
    }
    buffer_text(out, "<ul class=\"tiles\">");
    add_tile(out, checked, "checked", TINT_NONE);
    if (unverified > 0) {
        add_tile(out, unverified, "unverified", TINT_WARN);
    }
    add_tile(out, wrong, "wrong", TINT_BAD);
    add_tile(out, crashed, "crashed", TINT_BAD);
    add_tile(out, timed_out, "timed out", TINT_WARN);
    buffer_text(out, "</ul>");
}

static void add_warnings(buffer *out, const result_set *result) {
    if (result->warnings.count) {
        buffer_text(out, "<ul class=\"warnings\">");
        for (EACH(sentence, result->warnings.items, result->warnings.count)) {
            buffer_text(out, "<li class=\"notice warn\"><b>Warning:</b> ");
            html_element(out, "span", *sentence);
            buffer_text(out, "</li>");
        }
        buffer_text(out, "</ul>");
    }
}

void html_start_page(buffer *out, const result_set *result, const char *headline, tint outcome) {
    static const char *const signs[] = {"M9 17l5 5 9-11", "M16 8v10m0 5v.5",
                                        "M11 11l10 10m0-10L11 21"};
    buffer origin = {0};
    words_origin(&origin, result);
    add_head(out, headline);
    buffer_text(out, "<body class=\"plain\"><svg class=\"shapes\" aria-hidden=\"true\">");
    chart_shapes(out);
    buffer_text(out, "</svg>\n");
    buffer_text(out, "<header><p class=\"origin\">");
    html_element(out, "b", result->command);
    html_take(out, "span", &origin);
    html_element(out, "span", result->started);
    buffer_format(out,
                  "</p><div class=\"answer\"><svg class=\"%s\" viewBox=\"0 0 32 32\" "
                  "aria-hidden=\"true\"><circle cx=\"16\" cy=\"16\" r=\"16\"/>"
                  "<path d=\"%s\"/></svg>",
                  html_class_of(outcome), signs[outcome - TINT_GOOD]);
    html_element(out, text_width(headline) > 100 ? "h1 class=\"long\"" : "h1", headline);
    buffer_text(out, "</div>");
    add_warnings(out, result);
}

static void add_sections(buffer *out, const html_page *page) {
    AUTO(buffer) all = {0};
    buffer_text(out, "<nav>");
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        AUTO(buffer) body = {0};
        sections[i].write(&body, page);
        if (body.length) {
            buffer_format(out, "<a href=\"#%s\">%s</a>", sections[i].id, sections[i].title);
            buffer_format(&all, "<section id=\"%s\"><h2>%s</h2>\n%s</section>\n", sections[i].id,
                          sections[i].title, body.data);
        }
    }
    buffer_format(out, "</nav>\n<main>%s</main>", buffer_string(&all));
}

void report_html(const report_input *input, buffer *out) {
    const result_set *result = &input->results[input->count - 1];
    AUTO(chart_data) data = chart_data_of(result);
    AUTO(buffer) words = {0};
    const tint outcome = headline_write(&words, result);
    AUTO_FREE char *headline = text_clean(buffer_string(&words));
    html_start_page(out, result, headline, outcome);
    add_tiles(out, result);
    buffer_text(out, "</header>\n");
    add_sections(out, &(html_page){input, result, &data});
    buffer_text(out, "</body></html>\n");
}
