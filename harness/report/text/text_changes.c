#include "report/text/text_changes.h"

#include "report/words_comparison.h"

enum { MOST_PUZZLES = 3 };

static tint tint_of(const change *one) {
    static const tint tints[] = {TINT_WARN, TINT_NONE, TINT_GOOD, TINT_BAD};
    return change_failed(one) ? TINT_BAD : tints[one->comparison->verdict];
}

static void print_remarks(const change *one, const terminal *to) {
    const result_comparison *comparison = one->comparison;
    const size_t puzzles = LESSER(comparison->slower_puzzle_count, MOST_PUZZLES);
    buffer remarks = {0};
    buffer line = {0};
    change_remarks(&remarks, one);
    if (puzzles) {
        buffer_join(&remarks, "; ", "slower by most:");
    }
    if (remarks.length) {
        change_place(&line, one);
        buffer_format(&line, ": %s", remarks.data);
        terminal_wrap(to, 2, 2, TINT_DIM, line.data);
    }
    for (size_t i = 0; i < puzzles; i++) {
        const result_slower_puzzle *puzzle = &comparison->slower_puzzles[i];
        buffer_cut(&line, 0);
        change_slower_puzzle(&line, puzzle);
        terminal_line(to, 4, TINT_NONE, line.data);
        terminal_line(to, 6, TINT_DIM, puzzle->replay ? puzzle->replay : puzzle->puzzle);
    }
    buffer_free(&line);
    buffer_free(&remarks);
}

/* All comparisons of the pair of versions that first appears at `first`. */
static void print_pair(const result_set *result, size_t first, const terminal *to) {
    const change leading = change_at(result, first);
    buffer title = {0};
    change_pair(&title, &leading);
    if (result->against) {
        buffer_format(&title, " against %s", result->against);
    }
    buffer_char(to->out, '\n');
    terminal_wrap(to, 0, 2, TINT_BOLD, title.data);
    buffer_free(&title);

    char sides[TABLE_MAX_COLUMNS + 1] = "n";
    table rows = {.sides = sides};
    buffer_text(table_next(&rows, TINT_DIM), "dataset");
    for (size_t i = 0; change_columns[i].title; i++) {
        sides[i + 1] = change_columns[i].numeric ? 'r' : 'l';
        buffer_text(table_next(&rows, TINT_DIM), change_columns[i].title);
    }
    buffer remarks = {0};
    for (size_t i = first; i < result->comparison_count; i++) {
        if (change_is_of_pair(leading.comparison, &result->comparisons[i])) {
            const change one = change_at(result, i);
            change_place(table_next(&rows, tint_of(&one)), &one);
            for (const change_column *cell = change_columns; cell->title; cell++) {
                cell->write(table_next(&rows, tint_of(&one)), &one);
            }
            print_remarks(&one, &(terminal){&remarks, to->colour});
        }
    }
    table_print(&rows, to);
    buffer_text(to->out, buffer_string(&remarks));
    buffer_free(&remarks);
}

void text_changes(const result_set *result, const terminal *to) {
    for (size_t i = 0; i < result->comparison_count; i++) {
        size_t first = 0;
        while (!change_is_of_pair(&result->comparisons[first], &result->comparisons[i])) {
            first++;
        }
        if (first == i) {
            print_pair(result, first, to);
        }
    }
    if (result->comparison_count) {
        buffer legend = {0};
        change_legend(&legend, result);
        buffer_char(to->out, '\n');
        terminal_wrap(to, 0, 0, TINT_DIM, legend.data);
        buffer_free(&legend);
    }
}
