#include "exec/persistent/persistent.h"

#include "exec/backend/options.h"
#include "exec/backend/runner.h"
#include "exec/program/program.h"

static bool open_persistent(strategy *self, const settings *run, errmsg *error) {
    static const char *const of_one_run[] = {"{in}", "{out}", "{count}"};
    if (!program_backend.open(self, run, error)) {
        return false;
    }
    self->traits.has_startup = self->traits.shows_startup = false;
    self->traits.keeps_state = self->traits.warms_up = true;
    const char *const *found =
        FIND(word, of_one_run, COUNT_OF(of_one_run), invocation_has(self->state, *word));
    return !found || FAIL(error,
                          "a persistent program answers standard input for as long as that lasts, "
                          "so its command cannot have %s",
                          *found);
}

static void close_persistent(strategy *self) {
    program_backend.close(self);
}

static void add_words(const strategy *self, buffer *prefix, buffer *words) {
    program_backend.add_words(self, prefix, words);
    options_add_word(words, "--persistent", "yes");
}

const backend persistent_backend = {
    .source_kind = "command",
    .open = open_persistent,
    .close = close_persistent,
    .relink = program_relink,
    .add_words = add_words,
    .now = runner_real_time,
    .runner = &persistent_runner_ops,
    .files = &program_file_ops,
};
