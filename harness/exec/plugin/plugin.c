#include "exec/plugin/plugin.h"

#include "base/text.h"
#include "exec/backend/options.h"
#include "exec/backend/runner.h"
#include "exec/plugin/channel.h"
#include "os/locate.h"

/* Constructors can crash, so even the descriptor is read by a worker. */
static bool read_descriptor(strategy *self, const settings *run, errmsg *error) {
    settings bounded = *run;
    bounded.timeout_ns = GREATER(run->timeout_ns, 1);
    AUTO_FREE channel *worker = mem_alloc(1, sizeof *worker);
    outcome loaded = {0};
    channel_open(worker, &(channel_spec){self, &bounded, -1, -1}, &loaded);
    if (loaded.kind == OUTCOME_DONE) {
        self->info = worker->reply.plugin;
    } else if (loaded.kind == OUTCOME_CRASHED) {
        self->broken = mem_text(loaded.reason.text);
    }
    channel_close(worker);
    return loaded.kind == OUTCOME_DONE || self->broken ||
           FAIL(error, "%s: %s", self->source, loaded.reason.text);
}

static bool open_plugin(strategy *self, const settings *run, errmsg *error) {
    const section *part = self->section;
    self->traits = (strategy_traits){.keeps_state = true,
                                     .has_descriptor = true,
                                     .has_files = true,
                                     .counts_only = part->function != NULL,
                                     .needs_grid_check = part->function != NULL};
    self->plugin_name = plugin_name_of(part);
    self->source = locate_plugin(self->plugin_name, part->folder, error);
    if (!self->source || !library_read(&self->library, self->source, error)) {
        return false;
    }
    self->sha256 = self->library.sha256;
    if (part->libraries) {
        mem_replace(&self->library.search_path, part->libraries);
    }
    return read_descriptor(self, run, error);
}

static void close_plugin(strategy *self) {
    library_free(&self->library);
}

static void add_words(const strategy *self, buffer *prefix, buffer *words) {
    const section *part = self->section;
    if (part->libraries) { /* A baseline's plugin must be told where its libraries are. */
        AUTO(buffer) folder = {0};
        text_add_word(&folder, part->libraries);
        buffer_format(prefix, "LD_LIBRARY_PATH=%s", folder.data);
    }
    const bool by_path = locate_is_path(self->plugin_name) || getenv("SBENCH_PLUGIN_PATH");
    text_add_word(words, by_path ? self->source : self->plugin_name);
    options_add_word(words, "--function", part->function);
    if (part->flags) {
        buffer_format(words, " --flags %ju", (uintmax_t)part->flags);
    }
    for (size_t i = 0; i < part->option_count; i++) {
        const uint32_t index = options_find(&self->info, part->options[i].key);
        const char *value = index < self->options.option_count ? self->options.option_texts[index]
                                                               : part->options[i].value;
        AUTO_FREE char *pair = mem_format("%s=%s", part->options[i].key, value);
        options_add_word(words, "--option", pair);
    }
}

const backend plugin_backend = {
    .source_kind = "file",
    .open = open_plugin,
    .close = close_plugin,
    .add_words = add_words,
    .now = runner_real_time,
    .runner = &plugin_runner_ops,
    .files = &plugin_file_ops,
};
