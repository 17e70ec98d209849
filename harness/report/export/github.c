/* github-action-benchmark's JSON, for its tool `customSmallerIsBetter`. */
#include "report/export/export.h"
#include "report/words.h"
#include "result/json.h"

void report_github(const report_input *input, buffer *out) {
    const result_set *result = input->results;
    AUTO(strings) names = export_entry_names(result);
    AUTO_FREE char *warnings = export_warnings(result);
    json_t *rows = json_array();
    for (size_t i = 0; i < result->entry_count; i++) {
        const result_entry *entry = &result->entries[i];
        if (!result_entry_may_be_ranked(entry)) {
            continue;
        }
        const interval time = entry->ns_per_item;
        AUTO(buffer) extra = {0};
        words_plural(&extra, entry->checked, "answer");
        buffer_text(&extra, " verified; covered ");
        words_entry_coverage(&extra, entry);
        if (*warnings) {
            buffer_format(&extra, "\n%s", warnings);
        }
        json_array_append_new(rows, json_pack("{ss ss so so ss}", "name", names.items[i], "unit",
                                              entry->dataset ? "ns/puzzle" : "ns/grid", "value",
                                              json_of_real(time.estimate), "range",
                                              json_sprintf("± %.2f", (time.high - time.low) / 2),
                                              "extra", extra.data));
    }
    json_print(rows, out);
}
