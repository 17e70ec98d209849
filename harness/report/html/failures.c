/* Each failure as a board, with its reason and the command that replays it. */
#include "report/board.h"
#include "report/html/markup.h"
#include "report/html/page.h"
#include "report/words.h"

#include <string.h>

/* The bytes that boards may take, which keep the page small however many solvers fail. */
enum { FAILURE_BYTES = 2400000, TIMEOUT_BYTES = 400000 };

/* Of one strategy, the boards that are not folded away; and the strategies that are not. */
enum { MOST_IN_VIEW = 2, MOST_OPEN = 4 };

typedef struct gallery {
    const result_set *result;
    const strings *labels;
    bool timeouts;   /* or else wrong answers and crashes */
    buffer *in_view; /* these three have an element for each label */
    buffer *folded;
    size_t *counts;
    size_t bytes;
    size_t left_out;
} gallery;

static void add_failure(buffer *out, const result_entry *entry, const result_failure *failure) {
    buffer title = {0};
    board_view view;
    buffer_text(out, "\n<article>");
    html_board(out, failure);
    buffer_text(out, "<div>");
    words_failure_title(&title, entry, failure);
    html_take(out, failure->kind == STATUS_TIMEOUT ? "h4 class=\"warn\"" : "h4 class=\"bad\"",
              &title);
    html_element(out, "p", failure->reason);
    if (!failure->replay || !board_view_of(failure, &view)) {
        html_command(out, "puzzle", failure->puzzle);
    }
    html_command(out, "replay", failure->replay);
    buffer_text(out, "</div></article>");
}

static const result_failure *nth_failure(const gallery *self, const result_entry *entry, size_t n) {
    for (size_t i = 0; i < entry->failure_count; i++) {
        if ((entry->failures[i].kind == STATUS_TIMEOUT) == self->timeouts && n-- == 0) {
            return &entry->failures[i];
        }
    }
    return NULL;
}

/* Draws the nth failure of every entry, so that none gets a second board before all have one. */
static bool draw_round(gallery *self, size_t n) {
    bool found = false;
    for (size_t i = 0; i < self->result->entry_count; i++) {
        const result_entry *entry = &self->result->entries[i];
        const result_failure *failure = nth_failure(self, entry, n);
        if (failure && self->bytes >= (self->timeouts ? TIMEOUT_BYTES : FAILURE_BYTES)) {
            self->left_out++;
        } else if (failure) {
            const size_t k = strings_find(self->labels, entry->strategy);
            buffer *to = self->counts[k]++ < MOST_IN_VIEW ? &self->in_view[k] : &self->folded[k];
            const size_t before = to->length;
            add_failure(to, entry, failure);
            self->bytes += to->length - before;
        }
        found |= failure != NULL;
    }
    return found;
}

static void add_tally(buffer *out, uint64_t count, const char *noun, const char *tone) {
    if (count) {
        buffer_format(out, "<span class=\"pill %s\">", tone);
        words_plural(out, count, noun);
        buffer_text(out, "</span>");
    }
}

static void add_card(buffer *out, const gallery *self, size_t index, bool open) {
    const char *label = self->labels->items[index];
    result_entry sum = {0};
    for (size_t i = 0; i < self->result->entry_count; i++) {
        const result_entry *entry = &self->result->entries[i];
        if (strcmp(entry->strategy, label) == 0) {
            sum.wrong += self->timeouts ? 0 : entry->wrong;
            sum.crashed += self->timeouts ? 0 : entry->crashed;
            sum.timed_out += self->timeouts ? entry->timed_out : 0;
        }
    }
    html_start_card(out, open);
    html_element(out, "h3", label);
    add_tally(out, sum.wrong, "wrong answer", "bad");
    add_tally(out, sum.crashed, "crash", "bad");
    add_tally(out, sum.timed_out, "timeout", "warn");
    buffer_format(out, "</summary><div class=\"boards\">%s</div>", self->in_view[index].data);
    if (self->folded[index].length) {
        buffer_format(
            out, "<details><summary>%zu more</summary><div class=\"boards\">%s</div></details>",
            self->counts[index] - MOST_IN_VIEW, self->folded[index].data);
    }
    buffer_text(out, "</details>");
}

static void add_gallery(buffer *out, const html_page *page, bool timeouts, const char *about) {
    const size_t count = page->data->series.count;
    gallery self = {
        .result = page->result,
        .labels = &page->data->series,
        .timeouts = timeouts,
        .in_view = mem_alloc(count, sizeof(buffer)),
        .folded = mem_alloc(count, sizeof(buffer)),
        .counts = mem_alloc(count, sizeof(size_t)),
    };
    size_t rounds = 0;
    while (draw_round(&self, rounds)) {
        rounds++;
    }
    size_t cards = 0;
    for (size_t i = 0; i < count; i++) {
        cards += self.counts[i] > 0;
    }
    if (cards) {
        buffer_format(out, "<p class=\"about\">%s", about);
        if (self.left_out) {
            buffer_text(out, " To keep this page small, it leaves out ");
            words_plural(out, self.left_out, "more board");
            buffer_text(out, " that result.json has.");
        }
        buffer_text(out, "</p>");
    }
    for (size_t i = 0, shown = 0; i < count; i++) {
        if (self.counts[i]) {
            add_card(out, &self, i, shown++ == 0 || cards <= MOST_OPEN);
        }
        buffer_free(&self.in_view[i]);
        buffer_free(&self.folded[i]);
    }
    free(self.in_view);
    free(self.folded);
    free(self.counts);
}

void html_failures(buffer *out, const html_page *page) {
    add_gallery(out, page, false,
                "The first few of each kind. Givens are bold and offending cells are boxed; a "
                "given that the answer changed is in its cell's corner.");
}

void html_timeouts(buffer *out, const html_page *page) {
    add_gallery(out, page, true, "The first few puzzles that took too long.");
}
