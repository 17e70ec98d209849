#include "protocol/messages.h"

#define END_TEXT(array) ((array)[sizeof(array) - 1] = '\0')

size_t protocol_request_size(request_kind kind) {
    static const size_t sizes[] = {sizeof(load_request), sizeof(create_request),
                                   sizeof(call_request), 0};
    return offsetof(request, call) + sizes[kind];
}

size_t protocol_reply_size(request_kind kind) {
    static const size_t sizes[] = {sizeof(plugin_info), sizeof(instance_info), sizeof(call_info),
                                   sizeof(sample_batch)};
    return offsetof(reply, call) + sizes[kind];
}

static void sanitize_plugin(plugin_info *plugin) {
    plugin->option_count = LESSER(plugin->option_count, SBENCH_MAX_OPTIONS);
    plugin->counter_count = LESSER(plugin->counter_count, SBENCH_MAX_COUNTERS);
    END_TEXT(plugin->description);
    for (uint32_t i = 0; i < plugin->counter_count; i++) {
        END_TEXT(plugin->counters[i]);
    }
    for (uint32_t i = 0; i < plugin->option_count; i++) {
        END_TEXT(plugin->options[i].name);
        END_TEXT(plugin->options[i].default_value);
        END_TEXT(plugin->options[i].help);
        END_TEXT(plugin->options[i].choices);
    }
}

static void sanitize_samples(sample_batch *batch) {
    batch->file_count = LESSER(batch->file_count, PROTOCOL_MOST_FILES);
    batch->word_count = LESSER(batch->word_count, (uint32_t)COUNT_OF(batch->words));
    for (EACH(file, batch->files, batch->file_count)) {
        END_TEXT(file->path);
    }
}

void protocol_sanitize(reply *answer, request_kind kind) {
    END_TEXT(answer->message);
    if (kind == REQUEST_LOAD) {
        sanitize_plugin(&answer->plugin);
    } else if (kind == REQUEST_CREATE) {
        END_TEXT(answer->instance.variant);
    } else if (kind == REQUEST_SAMPLES) {
        sanitize_samples(&answer->samples);
    }
}
