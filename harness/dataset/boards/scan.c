#include "dataset/boards/scan.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>

/* Returns the number of cells in a token, or 0 if it is not made of cells. */
static uint32_t cells_in(const token *word, geometry shape) {
    const char *text = word->text;
    const bool number = word->length == 2
                            ? (shape.side > 9 && !(isdigit((uint8_t)*text) && text[1] == '.')) ||
                                  text_starts(text, "-1")
                            : word->length > 4 && text[word->length - 3] == '+';
    if (!word->length || (number && code_fits(symbols_cell(text, word->length), shape.side))) {
        return 1;
    }
    return word->highest <= shape.side ? word->length : 0;
}

static void take_run(const tokens *line, geometry shape, uint32_t first, uint32_t end,
                     alphabet *symbols, found_boards *found) {
    const uint32_t width = cells_in(&line->items[first], shape);
    if (!width || !shape.cells) {
        return;
    }
    while (end - first > shape.cells && end - first != 2 * shape.cells &&
           !line->items[end - 1].length) {
        end--;
    }
    const uint64_t total = (uint64_t)(end - first) * width;
    if (total % shape.cells || (total > 2 * shape.cells && width != shape.cells)) {
        return;
    }
    for (uint32_t start = 0; start < total && found->count < MAX_BOARDS; start += shape.cells) {
        found_board *board = &found->boards[found->count];
        board->first = first + start / width;
        board->end = first + (start + shape.cells - 1) / width + 1;
        const token *word = &line->items[board->first];
        for (uint32_t cell = 0, at = start % width; cell < shape.cells; word++, at = 0) {
            for (; at < width && cell < shape.cells; at++) {
                board->codes[cell++] = width == 1 ? symbols_cell(word->text, word->length)
                                                  : symbol_code(word->text[at]);
            }
        }
        const bool remark = found->count && line->items[board->first].commented;
        found->count += !remark && symbols_are_cells(symbols, board->codes, shape.cells);
    }
}

/* Among single cells, a separator too rare to stand between rows sets off an id or a rating:
 *
 *     7: 0 0 3 0 2 0 6 0 0 | 9 0 0 ... 3 0 0, 2
 *      ^                                    ^                                                  */
static void take_single_cells(const tokens *line, geometry shape, uint32_t first, uint32_t end,
                              alphabet *symbols, found_boards *found) {
    uint32_t uses[GAP_KINDS] = {0};
    for (uint32_t i = first + 1; i < end; i++) {
        uses[line->items[i].gap]++;
    }
    for (uint32_t i = first + 1; i <= end; i++) {
        if (i == end || uses[line->items[i].gap] < shape.side - 1) {
            take_run(line, shape, first, i, symbols, found);
            first = i;
        }
    }
}

/* Reads a board that is one token, with a dash, an underscore or a star between its rows. */
static void take_joined_rows(const tokens *line, geometry shape, uint32_t index, alphabet *symbols,
                             found_boards *found) {
    const char *text = line->items[index].text;
    found_board board = {index, index + 1, {0}};
    bool joined = found->count < MAX_BOARDS && strchr("-_*", text[shape.side]);
    for (uint32_t cell = 0; cell < shape.cells; cell++) {
        const char *at = text + cell + cell / shape.side;
        joined &= !cell || cell % shape.side || at[-1] == text[shape.side];
        board.codes[cell] = symbol_code(*at);
    }
    if (joined && symbols_are_cells(symbols, board.codes, shape.cells)) {
        found->boards[found->count++] = board;
    }
}

void scan_boards(const tokens *line, geometry shape, alphabet *symbols, found_boards *found) {
    found->count = 0;
    for (uint32_t first = 0, end = 1; first < line->count; first = end++) {
        const uint32_t width = cells_in(&line->items[first], shape);
        while (end < line->count && cells_in(&line->items[end], shape) == width) {
            end++;
        }
        if (width == shape.cells + shape.side - 1) {
            for (uint32_t i = first; i < end; i++) {
                take_joined_rows(line, shape, i, symbols, found);
            }
        } else if ((uint64_t)(end - first) * width >= shape.cells) {
            (width == 1 ? take_single_cells : take_run)(line, shape, first, end, symbols, found);
        }
    }
}

token_run scan_single_cells(const tokens *line, geometry shape) {
    token_run longest = {0};
    for (uint32_t start = 0, end = 1; end <= line->count; end++) {
        if (cells_in(&line->items[end - 1], shape) != 1) {
            start = end;
        } else if (end - start > longest.cells) {
            longest = (token_run){start, end, end - start};
        }
    }
    return longest;
}

/* The spaced cells of a larger puzzle, or the empty fields after a title, may hold a small board by
 * chance. A real one has few cells beside it, unless they are its solution. */
static bool is_part_of_larger_board(const tokens *line, geometry shape, const found_board *board) {
    if (shape.side >= 9 || board->end - board->first != shape.cells) {
        return false;
    }
    token_run run = scan_single_cells(line, geometry_of(5, 5));
    while (run.end > board->end && !line->items[run.end - 1].length) {
        run.end--;
    }
    const uint32_t count = run.end - run.first;
    return line->filled < 4 || count > 2 * shape.cells + 3 || count % shape.cells > 3;
}

bool scan_any_shape(const tokens *line, geometry *shape, found_boards *found) {
    const size_t length = strlen(line->line);
    for (size_t side = MAX_SIDE; side >= MIN_SIDE; side--) {
        if (side * side <= length + 1 && geometry_for_side(side, shape)) {
            scan_boards(line, *shape, &(alphabet){0}, found);
            if (found->count && !is_part_of_larger_board(line, *shape, found->boards)) {
                return true;
            }
        }
    }
    found->count = 0;
    return false;
}

bool scan_has_odd_blanks(const token *word) {
    char symbols[] = "?123456789";
    symbols[0] = word->text[strspn(word->text, symbols + 1)];
    return word->numerals && word->length - word->numerals >= 3 &&
           strspn(word->text, symbols) >= word->length;
}

bool scan_is_cells(const token *word, geometry shape) {
    if (word->length == shape.cells && scan_has_odd_blanks(word)) {
        return true;
    }
    /* A hexadecimal hash is 3/8 letters, so a token with 90% digits is hardly ever a hash. */
    if ((uint64_t)word->numerals * 10 >= (uint64_t)word->length * 9) {
        return true;
    }
    const size_t symbols =
        word->length > 64 ? SUM(at, word->text, word->length, symbol_code(*at) != CODE_STRAY) : 0;
    const bool large = shape.side > 9 || word->length > 128;
    return large && word->numerals * 4 >= word->length && symbols * 10 >= word->length * 9;
}

/* Neighbours belong together if they are about as long, or both longer than a rating or a date. */
static bool continues(const token *before, const token *word) {
    const uint32_t shorter = LESSER(before->length, word->length);
    return GREATER(before->length, word->length) - shorter <= 1 ||
           (shorter > 10 && before->field == word->field);
}

/* Finds the longest run of tokens that look like cells. Up to two of them may be stray. */
static token_run longest_run(const tokens *line, geometry shape, const found_boards *found) {
    token_run best = {0};
    token_run now = {0};
    uint32_t strays = 0;
    for (uint32_t i = 0; i < line->count; i++) {
        const token *word = &line->items[i];
        const bool taken = FIND(at, found->boards, found->count, i >= at->first && i < at->end);
        const bool free = !taken && !(found->count && word->commented);
        const bool cells = free && (scan_is_cells(word, shape) ||
                                    (word->length <= 2 && cells_in(word, shape) == 1));
        if (!free || !now.cells || !continues(word - 1, word) || (!cells && ++strays > 2)) {
            now = (token_run){.first = i};
            strays = 0;
        }
        if (cells || now.cells) {
            now.cells += word->length && cells_in(word, shape) == 1 ? 1 : word->length;
            now.end = i + 1;
        }
        best = cells && now.cells > best.cells ? now : best;
    }
    return best;
}

bool scan_rounded(const char *line, geometry shape, errmsg *why) {
    static const char around[] = " \t,;:|\"'=";
    for (const char *mark = line; (mark = strpbrk(mark, "Ee")); mark++) {
        const char *start = mark;
        while (start > line && isdigit((uint8_t)start[-1])) {
            start--;
        }
        const bool fraction = start - line >= 2 && strchr(".,", start[-1]) &&
                              isdigit((uint8_t)start[-2]) && mark - start > (start[-1] == ',');
        start -= fraction ? 2 : 0;
        char *end = (char *)mark;
        const long exponent = start < mark ? strtol(mark + 1, &end, 10) : 0;
        if (exponent >= shape.cells / 2 && exponent < MAX_CELLS && mark - start <= MAX_CELLS &&
            (mark[1] == '+' || (fraction && start[1] == '.')) &&
            (start == line || strchr(around, start[-1])) && strchr(around, *end)) {
            error_set(why,
                      "%.*s is a board that a spreadsheet rounded to a number, so its cells are "
                      "lost; import the original with that column as text",
                      (int)LESSER(end - start, 100), start);
            return true;
        }
    }
    return false;
}

geometry scan_nearest_shape(const tokens *line) {
    const geometry usual = geometry_of(3, 3);
    const uint32_t cells = GREATER(longest_run(line, usual, &(found_boards){0}).cells,
                                   scan_single_cells(line, usual).cells);
    geometry shape = cells < 200 ? usual : cells < 440 ? geometry_of(4, 4) : geometry_of(5, 5);
    if (cells >= 14 && cells < 39 && !scan_rounded(line->line, usual, IGNORE_ERROR)) {
        geometry_for_side(cells < 19 ? 4 : cells < 34 ? 9 : 6, &shape);
    }
    return shape;
}

static void describe(const tokens *line, geometry shape, token_run run, const char *what,
                     errmsg *why) {
    geometry other;
    const token *head = &line->items[run.first];
    const uint32_t singles = line->filled < line->count ? scan_single_cells(line, shape).cells : 0;
    if (singles * 2 > shape.cells) {
        run.cells = GREATER(run.cells, singles); /* empty fields are cells too */
    }
    if (run.cells != shape.cells && geometry_for_cells(run.cells, &other)) {
        error_set(why, "the %s has %u cells, not %u; all puzzles of a file have one size", what,
                  run.cells, shape.cells);
        return;
    }
    if (run.cells == PENCILMARK_LENGTH) {
        error_set(why,
                  "the %s has 729 cells, not %u; a pencilmark puzzle is read only as one word in a "
                  "text or CSV file that has no other kind",
                  what, shape.cells);
        return;
    }
    size_t cell = 0;
    for (const token *word = head; word < line->items + run.end; word++) {
        const char *stray =
            FIND(at, word->text, word->length, !code_fits(symbol_code(*at), shape.side));
        if (stray && !cells_in(word, shape)) {
            symbols_explain_stray(shape, cell + (size_t)(stray - word->text), stray,
                                  text_next_character(stray, &(uint32_t){0}), why);
            return;
        }
        cell += cells_in(word, shape);
    }
    if (run.cells == shape.cells) {
        error_set(why, "the %s is broken up by a stray separator", what);
        return;
    }
    const bool number = run.end == run.first + 1 && run.cells < shape.cells && *head->text != '0' &&
                        strspn(head->text, "0123456789") == head->length &&
                        memchr(head->text, '0', head->length);
    error_set(why, "the %s has %u cells, not %u%s", what, run.cells, shape.cells,
              number ? "; a spreadsheet may have dropped its leading zeros" : "");
}

bool scan_damaged(const tokens *line, geometry shape, const found_boards *found, errmsg *why) {
    if (scan_rounded(line->line, shape, why)) {
        return true;
    }
    const token_run run = longest_run(line, shape, found);
    /* Beside a 4x4 board, a row of small statistics is as long as a board. */
    const bool statistics = found->count && shape.side < 9 && run.end > run.first + 1;
    const uint32_t enough = found->count ? shape.cells * 3 / 5 : LESSER(shape.cells * 2 / 5, 33);
    if (run.cells < GREATER(enough, 14) || statistics ||
        !FIND(word, line->items + run.first, run.end - run.first,
              strspn(word->text, "-_*") < word->length)) {
        return false;
    }
    const bool second = found->count && found->boards[0].first < run.first;
    describe(line, shape, run, second ? "second board" : "puzzle", why);
    return true;
}

void scan_explain(const tokens *line, geometry shape, errmsg *why) {
    const token_run run = longest_run(line, shape, &(found_boards){0});
    const bool sheet = FIND(word, line->items, line->count, tokens_sheet_error(word->text));
    error_set(why, "the puzzle is missing%s", sheet ? "; a spreadsheet left an error" : "");
    if (run.cells >= MIN_SIDE || (run.cells && line->count == 1)) {
        describe(line, shape, run, "puzzle", why);
    }
}
