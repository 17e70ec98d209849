/* Encodings, compression, limits and pipes. */
#include "base/random.h"
#include "config/config.h"
#include "support/reading.h"

#include <unistd.h>

SCRATCH_SUITE(reader_bytes);

static readout read_piped_through(const char *text, const char *command) {
    write_file("plain", "%s", text);
    expect_exit(shell("(%s) < plain > in", command), 0);
    return read_path("in", (read_options){0});
}

Test(reader_bytes, encodings_line_ends_and_gzip_change_nothing) {
    const char *const commands[] = {
        "printf '\\357\\273\\277'; cat",
        "iconv -f UTF-8 -t UTF-16",
        "iconv -f UTF-8 -t UTF-16BE",
        "iconv -f UTF-8 -t UTF-32",
        "tr '\\n' '\\r'",
        "sed 's/$/\\r/'",
        "cat; printf '\\032'",
        "gzip",
        "iconv -f UTF-8 -t UTF-16 | gzip",
        "head -c 50 plain | gzip; tail -c +51 plain | gzip",
    };
    const char *const texts[] = {"# \U0001F600\n" BOTH, spell(FIRST SECOND, "@@@@@@@@@\n", "."),
                                 "[\n\"" FIRST "\",\n\"" SECOND "\"]\n",
                                 "<a>\n<b>" FIRST "</b><b>" SECOND "</b></a>\n"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        for (size_t j = 0; j < COUNT_OF(texts); j++) {
            expect_read(read_piped_through(texts[j], commands[i]), BOTH, commands[i]);
        }
    }
}

Test(reader_bytes, what_cannot_be_read_is_named) {
    const char *const cases[][2] = {
        {"gzip | head -c -9", "the gzip data is cut short"},
        {"gzip | head -c -8; echo 12345678", "the gzip data is damaged"},
        {"printf 'PK\\3\\4'", "this is a zip archive"},
        {"cat; printf 'a\\0b'", "in:3: this is not a text file"},
        {"true", "in holds no puzzles"},
        {"cat; head -c 2000000 /dev/zero | tr '\\0' 1", "in:3: the line is longer than the limit"},
        {"yes \"#$(printf %09999d 0)\" | head -n 4000 | gzip -1", "no puzzle within the limit"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_text(read_piped_through(BOTH, cases[i][0]).error, cases[i][1]);
    }
}

Test(reader_bytes, lines_are_counted_across_a_long_file) {
    const readout got =
        read_piped_through("", "yes " FIRST " | head -n 5000 | sed 's/$/\\r/'; echo 1.2.3");
    cr_expect_eq(count_lines(got.puzzles), 5000);
    expect_text(got.error, "in:5001: ");
}

/* Spaces at the end of each line keep a file from every short cut, and mean nothing. */
Test(reader_bytes, short_cuts_agree_with_the_general_rules) {
    const char *const units[] = {FIRST "\n", "12 " FIRST " 4.5\n",
                                 "\"" FIRST "\",\"" FIRST_SOLVED "\",7\n",
                                 spell(FIRST, "@ @ @ @ @ @ @ @ @\n", "0")};
    const char slips[] = "0123456789.Ee+xO#,;:\"| \n";
    rng random = rng_stream(2, 0);
    for (size_t i = 0; i < 600; i++) {
        const char *unit = units[i % COUNT_OF(units)];
        char *text = scratch_keep(mem_format("%s%s%s%s%s", unit, unit, unit, unit, unit), free);
        text[2 * strlen(unit) + rng_below(&random, (uint32_t)strlen(unit))] =
            slips[rng_below(&random, sizeof slips - 1)];
        buffer padded = {0};
        for (const char *at = text; *at; at++) {
            buffer_repeat(&padded, ' ', *at == '\n' ? 60 : 0);
            buffer_char(&padded, *at);
        }
        const readout quick = read_with(text, (read_options){.skip = note_skipped});
        const readout slow = read_with(padded.data, (read_options){.skip = note_skipped});
        cr_expect(!strcmp(quick.puzzles, slow.puzzles) && !strcmp(quick.skipped, slow.skipped),
                  "%s", text);
        buffer_free(&padded);
    }
}

static void send_text(int descriptor, const char *text) {
    cr_assert_eq(write(descriptor, text, strlen(text)), (ssize_t)strlen(text));
}

Test(reader_bytes, a_pipe_gives_each_puzzle_as_soon_as_it_is_whole, .timeout = 60) {
    const char *const texts[] = {FIRST "\n", FIRST "\r", "1..4.4...1.3..41\n",
                                 spell(FIRST, "@ @ @ @ @ @ @ @ @\n", "0"),
                                 "{\"puzzle\": \"" FIRST "\"}"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        int ends[2];
        cr_assert_eq(pipe(ends), 0);
        send_text(ends[1], texts[i]);
        errmsg error;
        reader *source =
            reader_open(scratch_text("/dev/fd/%d", ends[0]), &(read_options){0}, &error);
        cr_assert(source, "%s", error.text);
        uint8_t boards[2 * 81];
        uint64_t lines[2];
        uint32_t count = 0;
        for (int round = 0; round < 3; round++) {
            cr_assert(!reader_would_wait(source));
            cr_assert(reader_read(source, 2, boards, lines, NULL, &count, &error) && count == 1);
            send_text(ends[1], scratch_text("%.12s", texts[i]));
            cr_assert(reader_would_wait(source));
            send_text(ends[1], texts[i] + 12);
        }
        close(ends[1]);
        cr_expect(reader_read(source, 2, boards, lines, NULL, &count, &error) && count == 1);
        cr_expect(!reader_would_wait(source));
        reader_close(source);
        close(ends[0]);
    }
}

Test(reader_bytes, a_changed_byte_gives_puzzles_or_a_message) {
    const char *const texts[] = {
        "puzzle,solution\n" FIRST "," FIRST_SOLVED "\n", spell(FIRST, "@@@|@@@|@@@\n", "."),
        "[{\"puzzle\": \"" FIRST "\"}]", "<a><game data='" FIRST "'/></a>"};
    rng random = rng_stream(1, 0);
    for (size_t i = 0; i < 400; i++) {
        char *text = scratch_keep(mem_text(texts[i % COUNT_OF(texts)]), free);
        text[rng_below(&random, (uint32_t)strlen(text))] = (char)(1 + rng_below(&random, 255));
        const readout got = read_with(text, (read_options){0});
        cr_expect(*got.error || strlen(got.puzzles) == 82, "%s", text);
    }
}

Test(reader_bytes, a_config_may_be_utf16) {
    write_file("plain", "[dataset\u00A0caf\u00E9]\r\nfile = a.txt\r\n\032");
    expect_exit(shell("iconv -f UTF-8 -t UTF-16 plain > my.ini"), 0);
    plan wanted;
    errmsg error;
    plan_init(&wanted);
    cr_assert(config_load(&wanted, "my.ini", &error), "%s", error.text);
    cr_expect(plan_find(&wanted, SECTION_DATASET, "caf\u00E9"));
    plan_free(&wanted);
}
