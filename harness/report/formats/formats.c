#include "report/formats/formats.h"

#include "base/parse.h"
#include "report/export/export.h"
#include "report/html/page.h"
#include "report/text/text.h"
#include "result/json.h"

static void report_json(const report_input *input, buffer *out) {
    result_to_json(input->results, out);
}

const report_format report_formats[] = {
    {"text", report_text, NULL, true},
    {"json", report_json, NULL, false},
    {"csv", report_csv, NULL, true},
    {"markdown", report_markdown, "report.md", true},
    {"html", report_html, "report.html", true},
    {"svg", report_svg, NULL, false},
    {"junit", report_junit, NULL, false},
    {"gbench", report_gbench, NULL, false},
    {"github", report_github, NULL, false},
    {"bencher", report_bencher, NULL, false},
    {NULL, NULL, NULL, false},
};

const report_format *report_find(const char *name, errmsg *error) {
    AUTO(buffer) names = {0};
    for (const report_format *format = report_formats; format->name; format++) {
        buffer_join(&names, "|", format->name);
    }
    int64_t index = 0;
    return parse_choice(name, names.data, &index, error) ? &report_formats[index] : NULL;
}
