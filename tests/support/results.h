/* Running a config and reading its result.json, for tests of a SCRATCH_SUITE. A path such as
 * "failures.0.line" steps through objects and arrays; a step that is missing fails the test. */
#pragma once

#include "fixtures/fixtures.h"
#include "support/shell.h"

#include <jansson.h>

/* A small budget, and a timeout that no stall of a loaded machine reaches. */
#define QUICK_RUN "[run]\ntime = 5ms\ntimeout = 30s\ncomplete = yes\n"
#define EASY_DATASET "[dataset easy]\nfile = easy.txt\n"

/* Writes easy.txt: a comment, then puzzles with one solution. The one on line N has N holes. */
enum { EASY_COUNT = 20 };
void write_easy_puzzles(void);
const char *easy_puzzle(unsigned holes);

/* Writes easy.txt and test.ini, and runs that with `options`, saving to out/. */
PRINTF_LIKE(2) ran run_config(const char *options, const char *format, ...);

json_t *parse_json(const char *text);
json_t *load_json(const char *path);
json_t *saved_result(void); /* out/result.json */

/* The one element of "results" with these labels; `dataset` is NULL for a generator. */
json_t *entry_of(json_t *result, const char *strategy, const char *dataset);

json_t *value_at(json_t *root, const char *path);
const char *text_at(json_t *root, const char *path);
double number_at(json_t *root, const char *path);
size_t size_at(json_t *root, const char *path);

#define expect_field(root, path, wanted)                                                \
    cr_expect(!strcmp(text_at(root, path), wanted), "%s is not %s in %s", path, wanted, \
              dump_json(root))
#define expect_number(root, path, wanted)                                             \
    cr_expect(number_at(root, path) == (wanted), "%s is not %s in %s", path, #wanted, \
              dump_json(root))
const char *dump_json(json_t *value);

/* Status ok, every item covered and checked, and a time. */
void expect_healthy(json_t *entry);
