/* The Bencher Metric Format, version 1. Its built-in measure `latency` is in nanoseconds. */
#include "report/export/export.h"
#include "result/json.h"

void report_bencher(const report_input *input, buffer *out) {
    const result_set *result = input->results;
    AUTO(strings) names = export_entry_names(result);
    json_t *all = json_object();
    for (size_t i = 0; i < result->entry_count; i++) {
        const interval time = result->entries[i].ns_per_item;
        if (result_entry_may_be_ranked(&result->entries[i])) {
            json_object_set_new(all, names.items[i],
                                json_pack("[{s{} s{s{sf sf sf}}}]", "parameters", "measures",
                                          "latency", "value", time.estimate, "lower_value",
                                          time.low, "upper_value", time.high));
        }
    }
    json_print(all, out);
}
