#include "symbols/symbols.h"

#include "base/path.h"
#include "base/random.h"
#include "support/shell.h"
#include "symbols/names.h"

SCRATCH_SUITE(symbols);

Test(symbols, names_are_demangled_and_clones_are_their_function) {
    static const char *const names[][2] = {
        {"search.isra.0", "search"},
        {"search.constprop.0.cold", "search"},
        {"search.part.3", "search"},
        {"main.solve", "main.solve"},
        {"memcpy@@GLIBC_2.14", "memcpy"},
        {"_ZN12_GLOBAL__N_16SolverILi1EE6UpdateERi.lto_priv.0", "Solver::Update"},
        {"_ZN4GridIiElsEi", "Grid::operator<<"},
        {"_ZN6sudoku4grid5solve17h0123456789abcdefE.llvm.123", "sudoku::grid::solve"},
        {"_RNvNtCs1234_6sudoku4grid5solve", "sudoku::grid::solve"},
        {"_ZN39_$LT$a..Grid$u20$as$u20$core..Clone$GT$5clone17h0123456789abcdefE",
         "<a::Grid as core::Clone>::clone"},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        AUTO_FREE char *readable = names_readable(names[i][0]);
        cr_expect_str_eq(readable, names[i][1]);
    }
}

/* Returns the address of the instruction on line 2. */
static uint64_t build_library(void) {
    write_file("a.c", "static inline __attribute__((always_inline)) void inner(void) {\n"
                      "    __asm__ volatile(\"mark: nop\");\n}\n"
                      "void outer(void) {\n    inner();\n}\n");
    const ran built = shell("cc -O2 -g -shared -fPIC a.c -o a.so && nm a.so | grep ' mark$'");
    expect_exit(built, 0);
    return strtoull(built.out, NULL, 16);
}

static const char *frames_at(symbol_file *file, uint64_t address) {
    source_frame frames[8];
    AUTO(buffer) text = {0};
    const size_t count = symbol_file_frames(file, address, frames, COUNT_OF(frames));
    for (EACH(frame, frames, count)) {
        buffer_format(&text, "%s %s:%u;", frame->function,
                      frame->file ? path_name(frame->file) : "", frame->line);
    }
    symbol_file_close(file);
    return scratch_text("%s", buffer_string(&text));
}

Test(symbols, an_address_has_as_many_frames_as_its_file_knows) {
    const uint64_t mark = build_library();
    cr_expect_str_eq(frames_at(symbol_file_open("a.so"), mark), "inner a.c:2;outer a.c:5;");
    expect_exit(shell("strip a.so"), 0);
    cr_expect_str_eq(frames_at(symbol_file_open("a.so"), mark), "outer :0;");
    cr_expect_str_empty(frames_at(symbol_file_open("a.so"), 1));
    cr_expect_str_empty(frames_at(symbol_file_open("a.c"), mark));
    cr_expect_str_empty(frames_at(symbol_file_open("missing"), mark));
}

Test(symbols, a_damaged_file_is_read_as_far_as_it_goes) {
    const uint64_t mark = build_library();
    AUTO(buffer) whole = {0};
    cr_assert(path_read("a.so", 1 << 20, &whole, IGNORE_ERROR));
    rng random = rng_stream(1, 0);
    size_t named = 0;
    for (int i = 0; i < 500; i++) {
        AUTO(buffer) damaged = {0};
        buffer_add(&damaged, whole.data, whole.length);
        for (int k = 0; k < 8; k++) { /* The symbols and the debug information lie at the end. */
            damaged.data[whole.length - 1 - rng_below(&random, 4000)] = (char)rng_next(&random);
        }
        named += *frames_at(symbol_file_of_bytes(damaged.data, damaged.length), mark) != '\0';
    }
    cr_expect_gt(named, 250);
}
