/* What the tests of shards and of --resume share. */
#pragma once

#include "base/buffer.h"
#include "support/versions.h"

#define DATASETS "[dataset a]\nfile = a.txt\n[dataset b]\nfile = b.txt\n[dataset c]\nfile = c.txt\n"
#define MINE "[solver mine]\nplugin = ./mine.so\n"
#define GRIDS "[generator grids]\nplugin = " VERSION("seeking") "\n"

static inline void build_mine(const char *version) {
    expect_exit(shell("rm -f mine.so && cp " VERSION("%s") " mine.so", version), 0);
}

/* Writes test.ini, mine.so, and the files of DATASETS, whose puzzles have 1, 2 and 3 holes. */
static inline void configure(const char *sections) {
    for (unsigned i = 0; i < 3; i++) {
        write_file(scratch_text("%c.txt", 'a' + i), "%s\n", easy_puzzle(i + 1));
    }
    build_mine("quick");
    write_file("test.ini", "[run]\ntime = 20ms\nthreshold = 90%%\ntimeout = 60s\nscramble = no\n%s",
               sections);
}

static inline json_t *result_in(const char *folder) {
    return load_json(scratch_text("%s/result.json", folder));
}

/* One key of each element of an array, as "a b -", with "-" for none. */
static inline const char *column(json_t *result, const char *array, const char *key) {
    const char *all = "";
    for (size_t i = 0; i < size_at(result, array); i++) {
        const char *text =
            json_string_value(json_object_get(json_array_get(value_at(result, array), i), key));
        all = scratch_text("%s%s%s", all, i ? " " : "", text ? text : "-");
    }
    return all;
}

#define expect_column(result, array, key, wanted)                                          \
    do {                                                                                   \
        const char *found_ = column(result, array, key);                                   \
        cr_expect(!strcmp(found_, wanted), "%s: \"%s\", not \"%s\"", key, found_, wanted); \
    } while (0)

/* The same results and comparisons in the same order, whatever their times. */
static inline void expect_same_rows(json_t *result, json_t *wanted) {
    static const char *const keys[][2] = {
        {"results", "strategy"}, {"results", "dataset"}, {"results", "side"},
        {"results", "status"},   {"comparisons", "new"}, {"comparisons", "dataset"},
        {"datasets", "label"},   {"datasets", "sha256"},
    };
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        expect_column(result, keys[i][0], keys[i][1], column(wanted, keys[i][0], keys[i][1]));
    }
    cr_expect(json_is_false(value_at(result, "interrupted")));
}

static inline void pretend_host(const char *folder, const char *name) {
    json_t *result = result_in(folder);
    json_object_set_new(value_at(result, "host"), "name", json_string(name));
    json_object_set_new(value_at(result, "host"), "cpu", json_string("Z80"));
    cr_assert_eq(json_dump_file(result, scratch_text("%s/result.json", folder), 0), 0);
}
