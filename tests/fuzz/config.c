/* Fuzzes the config reader. The input is a config, then any number of --set assignments, each
 * after a form feed. */
#include "config/config.h"
#include "base/text.h"
#include "config/keys.h"
#include "exec/program/invocation.h"
#include "fuzz/target.h"

#include <string.h>

#define PATH "folder/fuzz.ini"
#define LAST_WORD "|end"

/* A last word that is refused stops invocation_parse once it has split the command, before it looks
 * for any file. The second space is for a command that ends in a backslash. */
static bool split(invocation *call, const char *command) {
    char here[] = ".";
    const section part = {.folder = here, .command = mem_format("%s  " LAST_WORD, command)};
    errmsg error;
    REQUIRE(!invocation_parse(call, &part, &error));
    free(part.command);
    return strstr(error.text, "so " LAST_WORD " means");
}

/* Words that are quoted again, as a replay command has them, split into the same words. */
static void check_command(const char *command) {
    invocation first;
    if (split(&first, command) && !strstr(command, LAST_WORD)) {
        buffer quoted = {0};
        for (size_t i = 0; i + 1 < first.words.count; i++) {
            text_add_word(&quoted, first.words.items[i]);
        }
        invocation second;
        REQUIRE(split(&second, buffer_string(&quoted)));
        REQUIRE(second.words.count == first.words.count);
        for (size_t i = 0; i + 1 < first.words.count; i++) {
            REQUIRE(text_same(first.words.items[i], second.words.items[i]));
        }
        strings filled = invocation_fill(&first, "fresh", 1, 2, 3);
        REQUIRE(filled.count == first.words.count + 1);
        strings_free(&filled);
        invocation_free(&second);
        buffer_free(&quoted);
    }
    invocation_free(&first);
}

static void check_settings(settings run) {
    REQUIRE(run.time_ns && run.timeout_ns && run.memory && run.threshold >= 0);
    REQUIRE(run.limit >= 1 && run.limit <= PLAN_MAX_LIMIT && run.batch <= PLAN_MAX_BATCH);
}

static void check_section(const plan *whole, const section *part) {
    REQUIRE(strlen(part->label) <= PLAN_MAX_LABEL && part->count <= PLAN_MAX_COUNT);
    REQUIRE(plan_find(whole, part->kind, part->label) == part);
    check_settings(plan_settings(whole, part));
    if (part->command) {
        check_command(part->command);
    }
    plan other;
    plan_init(&other);
    buffer keys[2] = {{0}};
    keys_write(part, &keys[0]);
    keys_write(plan_copy(&other, part, "copy"), &keys[1]);
    REQUIRE(text_same(keys[0].data, keys[1].data));
    buffer_free(&keys[0]);
    buffer_free(&keys[1]);
    plan_free(&other);
}

static bool override(plan *whole, const char *text, size_t size, errmsg *error) {
    char *assignments = mem_slice(text, size);
    bool ok = true;
    for (char *rest = assignments; ok && rest;) {
        ok = plan_override(whole, strsep(&rest, "\f"), error);
    }
    free(assignments);
    return ok;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *text = (const char *)data;
    const char *feed = memchr(text, '\f', size);
    const size_t length = feed ? (size_t)(feed - text) : size;
    plan whole;
    plan_init(&whole);
    errmsg error = {""};
    if (!config_parse(&whole, PATH, text, length, &error)) {
        REQUIRE(text_starts(error.text, PATH ":"));
    } else if (feed && !override(&whole, feed + 1, size - length - 1, &error)) {
        REQUIRE(text_starts(error.text, "--set "));
    } else if (!plan_check(&whole, &error)) {
        REQUIRE(*error.text);
    } else {
        check_settings(whole.run.settings);
        for (size_t i = 0; i < whole.section_count; i++) {
            check_section(&whole, whole.sections[i]);
        }
    }
    plan_free(&whole);
    return 0;
}
