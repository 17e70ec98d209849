/* Google Benchmark's JSON. Each round is a repetition, which is what its compare.py tests. */
#include "report/export/export.h"
#include "result/json.h"

static json_t *repetition(const result_entry *entry, const char *name, size_t family,
                          size_t index) {
    const size_t count = GREATER(entry->round_count, 1);
    const double ns = index < entry->round_count && entry->rounds[index] > 0
                          ? entry->rounds[index]
                          : entry->ns_per_item.estimate;
    /* Processor time is known only for the whole, so each round gets its share. */
    const double cpu_ns = ns * entry->cpu_ns_per_item / entry->ns_per_item.estimate;
    return json_pack(
        "{ss sI si ss ss sI sI si sI so so ss so}", "name", name, "family_index",
        (json_int_t)family, "per_family_instance_index", 0, "run_name", name, "run_type",
        "iteration", "repetitions", (json_int_t)count, "repetition_index", (json_int_t)index,
        "threads", 1, "iterations", (json_int_t)GREATER(entry->timed_items / count, 1), "real_time",
        json_of_real(ns), "cpu_time", json_of_real(isfinite(cpu_ns) && cpu_ns > 0 ? cpu_ns : ns),
        "time_unit", "ns", "items_per_second", json_of_real(1e9 / ns));
}

void report_gbench(const report_input *input, buffer *out) {
    const result_set *result = input->results;
    AUTO(strings) names = export_entry_names(result);
    json_t *rows = json_array();
    for (size_t i = 0; i < result->entry_count; i++) {
        const result_entry *entry = &result->entries[i];
        for (size_t k = 0; result_entry_may_be_ranked(entry) && k < GREATER(entry->round_count, 1);
             k++) {
            json_array_append_new(rows, repetition(entry, names.items[i], i, k));
        }
    }
    AUTO_FREE char *warnings = export_warnings(result);
    json_print(json_pack("{s{so so ss sI so s[] ss ss*} so}", "context", "date",
                         json_of_text(result->started), "host_name",
                         json_of_text(result->host.name), "executable", "sbench", "num_cpus",
                         (json_int_t)result->host.cores, "cpu", json_of_text(result->host.cpu),
                         "caches", "library_build_type", "release", "warnings",
                         *warnings ? warnings : NULL, "benchmarks", rows),
               out);
}
