#include "dataset/boards/roles.h"

#include "base/memory.h"

#include <ctype.h>
#include <string.h>

role role_of_name(const char *name, size_t length) {
    static const char *const names[] = {
        [ROLE_PUZZLE] = " puzzle quiz quizzes question puzzlestring quizstring ",
        [ROLE_BOARD] = " puzzles questions problem problems sudoku sudokus board boards grid grids "
                       "givens clues mission unsolved initial start input task data value cells ",
        [ROLE_SOLUTION] = " solution answer solved solutionstring solvedboard solvedgrid "
                          "solvedpuzzle solvedsudoku solutiongrid solutionboard ",
        [ROLE_SOLUTIONS] = " solutions answers ",
        [ROLE_COUNT] = " solutioncount solutionscount numsolutions nsolutions numberofsolutions "
                       "numofsolutions countsolutions ",
        [ROLE_STATE] = " state current progress candidates pencilmarks notes mask ",
        [ROLE_RULES] = " type variant variants variation rule rules ruleset constraint constraints "
                       "kind mode gametype puzzletype sudokutype extraconstraints "
                       "extrarules varianttype variantname sudokuvariant tags category ",
        [ROLE_ROW] = " row ",
    };
    char word[24] = " ";
    size_t letters = 1;
    for (size_t i = 0; i < length && letters < sizeof word - 2; i++) {
        if (isalpha((unsigned char)name[i])) {
            word[letters++] = (char)tolower((unsigned char)name[i]);
        }
    }
    word[letters] = ' ';
    for (size_t i = ROLE_PUZZLE; letters > 1 && i < COUNT_OF(names); i++) {
        if (strstr(names[i], word)) {
            return (role)i;
        }
    }
    return ROLE_NONE;
}

bool role_is_statistic(const char *name) {
    static const char *const stems[] = {"rating", "difficult", "level", "score", "index", "rank"};
    return FIND(stem, stems, COUNT_OF(stems), strcasestr(name, *stem)) &&
           !strpbrk(name, "0123456789");
}

role role_of_title(const char *title, size_t length) {
    static const char *const stems[] = {"olution", "olved", "nswer", "OLUTION", "OLVED", "NSWER"};
    const role named = role_of_name(title, length);
    const bool hinted =
        !named && FIND(stem, stems, COUNT_OF(stems), memmem(title, length, *stem, strlen(*stem)));
    return hinted ? ROLE_SOLUTIONS : named;
}
