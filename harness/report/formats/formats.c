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
    {"text", report_text, .takes_several = true},
    {"json", report_json, .takes_several = false},
    {"csv", report_csv, .takes_several = true, .hides_warnings = true},
    {"markdown", report_markdown, .saved_as = "report.md", .takes_several = true},
    {"html", report_html, .saved_as = "report.html", .takes_several = true},
    {"svg", report_svg, .takes_several = false},
    {"junit", report_junit, .takes_several = false},
    {"gbench", report_gbench, .hides_warnings = true},
    {"github", report_github, .hides_warnings = true},
    {"bencher", report_bencher, .hides_warnings = true},
    {0},
};

const report_format *report_find(const char *name, errmsg *error) {
    AUTO(buffer) names = {0};
    for (const report_format *format = report_formats; format->name; format++) {
        buffer_join(&names, "|", format->name);
    }
    int64_t index = 0;
    return parse_choice(name, names.data, &index, error) ? &report_formats[index] : NULL;
}
