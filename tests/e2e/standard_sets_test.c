/* The bundled solvers on the field's standard sets, found in $SBENCH_SHARED/sets. */
#include "support/results.h"

#include "base/memory.h"
#include "sudoku/reference.h"

SCRATCH_SUITE(standard_sets);

static const char *set_path(const char *name) {
    return shared_file(scratch_text("sets/%s.txt", name));
}

static void expect_all_right(const char *path, uint64_t limit, double items) {
    const char *const solvers[] = {"bitmask", "dlx", "lanes"};
    expect_exit(run_config("",
                           QUICK_RUN "limit = %ju\n[dataset set]\nfile = %s\n"
                                     "[solver bitmask]\n[solver dlx]\n[solver lanes]\n",
                           (uintmax_t)limit, path),
                0);
    for (size_t i = 0; i < COUNT_OF(solvers); i++) {
        json_t *entry = entry_of(saved_result(), solvers[i], "set");
        expect_healthy(entry);
        expect_number(entry, "items", items);
        expect_number(entry, "unverified", 0);
    }
}

/* Under the sanitizers a part of the set reaches the same code in far less time. */
Test(standard_sets, seventeen_clues) {
#ifdef __SANITIZE_ADDRESS__
    expect_exit(shell("grep -v '#' '%s' | head -n 5000 >part.txt", set_path("17-clue")), 0);
    expect_all_right("part.txt", 2, 5000);
#else
    expect_all_right(set_path("17-clue"), 2, 49158);
#endif
}

Test(standard_sets, top1465) {
    expect_all_right(set_path("top1465"), 2, 1465);
}

Test(standard_sets, hardest) {
    expect_all_right(set_path("hardest-1106"), 2, 375);
}

Test(standard_sets, several_solutions) {
    expect_all_right(set_path("serg-multi"), 2, 10000);
}

/* The run holds the solvers to the reference solver, and this holds that to the file's counts. */
Test(standard_sets, exact_counts) {
    const char *line = read_file(set_path("counts-43"));
    const geometry shape = geometry_of(3, 3);
    reference *solver = reference_new(shape);
    uint64_t most = 0;
    for (int i = 0; i < 43; i++, line += strcspn(line, "\n") + 1) {
        uint8_t puzzle[81];
        cr_assert(board_from_text(shape, line, puzzle));
        const uint64_t count = strtoull(line + 82, NULL, 10);
        cr_expect_eq(reference_count(solver, puzzle, count + 1, NULL), count, "line %d", i + 1);
        most = GREATER(most, count);
    }
    reference_free(solver);
    expect_all_right(set_path("counts-43"), most + 1, 43);
}

Test(standard_sets, other_sizes) {
    const char *const sets[] = {"4x4", "16x16", "16x16-hex", "25x25"};
    for (size_t i = 0; i < COUNT_OF(sets); i++) {
        expect_exit(run_config("",
                               QUICK_RUN "[dataset set]\nfile = %s\n"
                                         "[solver bitmask]\n[solver dlx]\n[solver lanes]\n",
                               set_path(sets[i])),
                    0);
        expect_healthy(entry_of(saved_result(), "bitmask", "set"));
        expect_healthy(entry_of(saved_result(), "dlx", "set"));
        expect_field(entry_of(saved_result(), "lanes", "set"), "status", "unsupported");
    }
}
