/* The puzzles that a new version slowed down most. */
#include "report/comparison_table.h"
#include "report/html/markup.h"
#include "report/html/page.h"
#include "report/words.h"

enum { MOST_IN_VIEW = 4, MOST_DRAWN = 60 };

typedef struct slowdown {
    const result_comparison *comparison;
    const result_slower_puzzle *puzzle;
    size_t place; /* among its comparison's puzzles; the worst has 0 */
    double ratio;
} slowdown;

/* The worst of each comparison comes before the second worst of any. */
static int by_severity(const void *left, const void *right) {
    const slowdown *a = left;
    const slowdown *b = right;
    return a->place != b->place ? COMPARE(a->place, b->place) : COMPARE(b->ratio, a->ratio);
}

static void add_slowdown(buffer *out, const result_set *result, const slowdown *slowed) {
    const result_dataset *set = result_find_dataset(result, slowed->comparison->dataset);
    const result_slower_puzzle *puzzle = slowed->puzzle;
    buffer text = {0};
    buffer_text(out, "\n<article>");
    html_board(out, &(result_failure){.puzzle = puzzle->puzzle, .box = set ? set->box : NULL});
    buffer_text(out, "<div>");
    buffer_format(&text, "%s on %s", slowed->comparison->new_label,
                  words_comparison_dataset(slowed->comparison));
    html_take(out, "h4", &text);
    words_slower_puzzle(&text, puzzle);
    if (chart_can_place(slowed->ratio)) {
        buffer_text(&text, " (");
        words_ratio(&text, slowed->ratio);
        buffer_char(&text, ')');
    }
    html_take(out, "p", &text);
    html_command(out, puzzle->replay ? "replay" : "puzzle",
                 puzzle->replay ? puzzle->replay : puzzle->puzzle);
    if (puzzle->old_replay) {
        buffer_text(out, "<details><summary>with the old version</summary>");
        html_element(out, "pre", puzzle->old_replay);
        buffer_text(out, "</details>");
    }
    buffer_text(out, "</div></article>");
}

void html_slower_puzzles(buffer *out, const html_page *page) {
    const result_set *result = page->result;
    AUTO_FREE slowdown *slowdowns = NULL;
    size_t count = 0;
    for (EACH(one, result->comparisons, result->comparison_count)) {
        for (size_t k = 0; k < one->slower_puzzle_count; k++) {
            const result_slower_puzzle *puzzle = &one->slower_puzzles[k];
            *APPEND(slowdowns, count) =
                (slowdown){one, puzzle, k, fmax(puzzle->new_ns / puzzle->old_ns, 0)};
        }
    }
    if (!count) {
        return;
    }
    qsort(slowdowns, count, sizeof *slowdowns, by_severity);
    const size_t drawn = LESSER(count, MOST_DRAWN);
    AUTO(buffer) in_view = {0};
    AUTO(buffer) folded = {0};
    for (size_t i = 0; i < drawn; i++) {
        add_slowdown(i < MOST_IN_VIEW ? &in_view : &folded, result, &slowdowns[i]);
    }
    buffer_text(out, "<p class=\"about\">Each version's best time on the puzzle alone.");
    if (count > drawn) {
        buffer_format(out, " result.json has %zu more.", count - drawn);
    }
    buffer_text(out, "</p><div class=\"card\">");
    html_boards(out, &in_view, &folded, drawn - MOST_IN_VIEW);
    buffer_text(out, "</div>");
}
