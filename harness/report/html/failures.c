/* Each failure as a board, with its reason and the command that replays it. */
#include "report/board.h"
#include "report/escape.h"
#include "report/html/markup.h"
#include "report/html/page.h"
#include "report/words.h"

/* The bytes that boards may take, which keep the page small however many solvers fail. */
enum { FAILURE_BYTES = 2400000, TIMEOUT_BYTES = 400000 };

/* How many boards of one strategy start unfolded, and how many strategies do. */
enum { MOST_IN_VIEW = 2, MOST_OPEN = 4 };

/* The boards of one strategy, and its faults on all datasets. */
typedef struct card {
    buffer in_view;
    buffer folded;
    size_t boards;
    uint64_t faults[STATUS_WRONG + 1];
} card;

/* The section of the timeouts, or that of the wrong answers and crashes. */
typedef struct section {
    const html_page *page;
    bool timeouts;
    card *cards; /* one for each of the page's series */
    size_t bytes;
    size_t left_out;
} section;

static void add_lines(buffer *out, const char *title, const strings *lines) {
    if (!lines->count) {
        return;
    }
    html_element(out, "h5", title);
    buffer_text(out, "<pre class=\"lines\">");
    for (EACH(line, lines->items, lines->count)) {
        escape_xml(out, *line);
        buffer_char(out, '\n');
    }
    buffer_text(out, "</pre>");
}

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
    add_lines(out, "backtrace", &failure->backtrace);
    add_lines(out, "printed", &failure->printed);
    if (!failure->replay || !board_view_of(failure, &view)) {
        html_command(out, "puzzle", failure->puzzle);
    }
    html_command(out, "replay", failure->replay);
    buffer_text(out, "</div></article>");
}

static const result_failure *nth_failure(const section *self, const result_entry *entry, size_t n) {
    return FIND(failure, entry->failures, entry->failure_count,
                (failure->kind == STATUS_TIMEOUT) == self->timeouts && n-- == 0);
}

/* Draws the nth failure of every entry, so that none gets a second board before all have one.
 * Returns whether any entry had that many. */
static bool draw_nth_failures(section *self, size_t n) {
    bool found = false;
    for (EACH(entry, self->page->result->entries, self->page->result->entry_count)) {
        const result_failure *failure = nth_failure(self, entry, n);
        card *own = &self->cards[strings_find(&self->page->data->series, entry->strategy)];
        for (entry_status kind = STATUS_TIMEOUT; n == 0 && kind <= STATUS_WRONG; kind++) {
            own->faults[kind] += result_fault_count(entry, kind);
        }
        if (failure && self->bytes >= (self->timeouts ? TIMEOUT_BYTES : FAILURE_BYTES)) {
            self->left_out++;
        } else if (failure) {
            buffer *to = own->boards++ < MOST_IN_VIEW ? &own->in_view : &own->folded;
            const size_t before = to->length;
            add_failure(to, entry, failure);
            self->bytes += to->length - before;
        }
        found |= failure != NULL;
    }
    return found;
}

static void add_card(buffer *out, const card *own, bool timeouts) {
    static const char *const nouns[] = {
        [STATUS_TIMEOUT] = "timeout", [STATUS_CRASHED] = "crash", [STATUS_WRONG] = "wrong answer"};
    for (entry_status kind = STATUS_WRONG; kind >= STATUS_TIMEOUT; kind--) {
        if (own->faults[kind] && (kind == STATUS_TIMEOUT) == timeouts) {
            buffer_format(out, "<span class=\"pill %s\">", timeouts ? "warn" : "bad");
            words_plural(out, own->faults[kind], nouns[kind]);
            buffer_text(out, "</span>");
        }
    }
    buffer_text(out, "</summary>");
    html_boards(out, &own->in_view, &own->folded, own->boards - MOST_IN_VIEW);
    buffer_text(out, "</details>");
}

static void add_section(buffer *out, const html_page *page, bool timeouts, const char *about) {
    const strings *labels = &page->data->series;
    section self = {page, timeouts, mem_alloc(labels->count, sizeof(card)), 0, 0};
    size_t n = 0;
    while (draw_nth_failures(&self, n)) {
        n++;
    }
    const size_t cards = SUM(own, self.cards, labels->count, own->boards > 0);
    if (cards) {
        buffer_format(out, "<p class=\"about\">%s", about);
        if (self.left_out) {
            buffer_text(out, " To keep this page small, it leaves out ");
            words_plural(out, self.left_out, "more board");
            buffer_text(out, " that result.json has.");
        }
        buffer_text(out, "</p>");
    }
    for (size_t i = 0, shown = 0; i < labels->count; i++) {
        if (self.cards[i].boards) {
            html_start_card(out, shown++ == 0 || cards <= MOST_OPEN, labels->items[i]);
            add_card(out, &self.cards[i], timeouts);
        }
        buffer_free(&self.cards[i].in_view);
        buffer_free(&self.cards[i].folded);
    }
    free(self.cards);
}

void html_failures(buffer *out, const html_page *page) {
    add_section(out, page, false,
                "The first few of each kind. Givens are bold and offending cells are boxed; a "
                "given that the answer changed is in its cell's corner.");
}

void html_timeouts(buffer *out, const html_page *page) {
    add_section(out, page, true, "The first few puzzles that took too long.");
}
