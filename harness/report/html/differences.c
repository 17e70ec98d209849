/* The differences between two results that make their times incomparable. */
#include "base/text.h"
#include "report/html/page.h"

static void add_texts(buffer *out, const char *what, const char *before, const char *after) {
    if (!text_same(before, after)) {
        buffer_join(out, "; ", what);
        buffer_format(out, " (%s → %s)", before ? before : "unknown", after ? after : "unknown");
    }
}

static void add_numbers(buffer *out, const char *what, uint64_t before, uint64_t after) {
    if (before != after) {
        buffer_join(out, "; ", what);
        buffer_format(out, " (%ju → %ju)", (uintmax_t)before, (uintmax_t)after);
    }
}

void html_host_differences(buffer *out, const result_set *before, const result_set *after) {
    add_texts(out, "another host", before->host.name, after->host.name);
    add_texts(out, "another processor", before->host.cpu, after->host.cpu);
    add_numbers(out, "another number of cores", before->host.cores, after->host.cores);
    add_texts(out, "another system", before->host.system, after->host.system);
    if (before->settings.batch != after->settings.batch) {
        buffer_join(out, "; ", "another batch size");
    }
}

void html_dataset_differences(buffer *out, const result_set *before, const result_set *after,
                              const char *label) {
    const result_dataset *old = result_find_dataset(before, label);
    const result_dataset *now = result_find_dataset(after, label);
    if (!old || !now) {
        return;
    }
    if (!text_same(old->sha256, now->sha256)) {
        buffer_join(out, "; ", "other puzzles");
    }
    add_numbers(out, "another limit", old->limit, now->limit);
    if (old->host || now->host) {
        add_texts(out, "another host", old->host ? old->host : before->host.name,
                  now->host ? now->host : after->host.name);
    }
}
