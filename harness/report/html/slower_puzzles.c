/* The puzzles on which a new version lost most. */
#include "report/comparison_table.h"
#include "report/html/markup.h"
#include "report/html/page.h"
#include "report/words.h"

enum { MOST_IN_VIEW = 4, MOST_DRAWN = 60 };

typedef struct loss {
    const result_comparison *comparison;
    const result_slower_puzzle *puzzle;
    size_t place; /* within its comparison, whose worst is 0 */
    double ratio;
} loss;

/* The worst of each comparison comes before the second worst of any. */
static int by_loss(const void *left, const void *right) {
    const loss *a = left;
    const loss *b = right;
    if (a->place != b->place) {
        return a->place < b->place ? -1 : 1;
    }
    return (a->ratio < b->ratio) - (a->ratio > b->ratio);
}

static void add_loss(buffer *out, const result_set *result, const loss *lost) {
    const result_dataset *set = result_find_dataset(result, lost->comparison->dataset);
    const result_slower_puzzle *puzzle = lost->puzzle;
    buffer text = {0};
    buffer_text(out, "\n<article>");
    html_board(out, &(result_failure){.puzzle = puzzle->puzzle, .box = set ? set->box : NULL});
    buffer_text(out, "<div>");
    buffer_format(&text, "%s on %s", lost->comparison->new_label,
                  words_comparison_dataset(lost->comparison));
    html_take(out, "h4", &text);
    words_slower_puzzle(&text, puzzle);
    if (chart_can_place(lost->ratio)) {
        buffer_text(&text, " (");
        words_ratio(&text, lost->ratio);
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

static void add_losses(buffer *out, const result_set *result, const loss *losses, size_t count) {
    buffer_text(out, "<div class=\"boards\">");
    for (size_t i = 0; i < count; i++) {
        add_loss(out, result, &losses[i]);
    }
    buffer_text(out, "</div>");
}

void html_slower_puzzles(buffer *out, const html_page *page) {
    const result_set *result = page->result;
    loss *losses = NULL;
    size_t count = 0;
    for (size_t i = 0; i < result->comparison_count; i++) {
        const result_comparison *one = &result->comparisons[i];
        for (size_t k = 0; k < one->slower_puzzle_count; k++) {
            const result_slower_puzzle *puzzle = &one->slower_puzzles[k];
            *APPEND(losses, count) =
                (loss){one, puzzle, k, fmax(puzzle->new_ns / puzzle->old_ns, 0)};
        }
    }
    if (!count) {
        return;
    }
    qsort(losses, count, sizeof *losses, by_loss);
    const size_t in_view = LESSER(count, MOST_IN_VIEW);
    const size_t drawn = LESSER(count, MOST_DRAWN);
    buffer_text(out, "<p class=\"about\">Each version's best time on the puzzle alone.");
    if (count > drawn) {
        buffer_format(out, " result.json has %zu more.", count - drawn);
    }
    buffer_text(out, "</p><div class=\"card\">");
    add_losses(out, result, losses, in_view);
    if (drawn > in_view) {
        buffer_format(out, "<details><summary>%zu more</summary>", drawn - in_view);
        add_losses(out, result, losses + in_view, drawn - in_view);
        buffer_text(out, "</details>");
    }
    buffer_text(out, "</div>");
    free(losses);
}
