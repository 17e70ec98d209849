#include "gate/origins.h"

#include "base/path.h"
#include "base/shell_words.h"
#include "base/text.h"
#include "builds/git.h"
#include "os/locate.h"

/* The folder of its plugin, or of the first file among its sources or in its command. */
static char *folder_of(const strategy *subject) {
    const section *part = subject->section;
    if (!part->source && !part->command) {
        return !subject->source || locate_is_bundled(subject->source)
                   ? NULL
                   : path_folder(subject->source);
    }
    AUTO(strings) words = {0};
    shell_words_split(part->source ? part->source : part->command, &words, IGNORE_ERROR);
    for (EACH(word, words.items, words.count)) {
        AUTO_FREE char *path = path_join(part->folder, *word);
        if (path_is_regular(path)) {
            return path_folder(path);
        }
    }
    return NULL;
}

void origins_note(experiment *work) {
    AUTO(strings) folders = {0}; /* one for each strategy so far, so that git is asked once */
    result_strategy *described = work->result.strategies;
    for (size_t i = 0; !work->result.against && i < work->strategy_count; i++) {
        AUTO_FREE char *folder = folder_of(work->strategies[i]);
        strings_add(&folders, folder ? folder : "");
        const size_t first = strings_find(&folders, folders.items[i]);
        if (first < i) {
            mem_replace(&described[i].commit, described[first].commit);
            described[i].dirty = described[first].dirty;
        } else if (folder) {
            described[i].commit = git_head(folder, &described[i].dirty);
        }
    }
}
