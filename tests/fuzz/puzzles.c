/* Fuzzes the puzzle reader. The input is a puzzle file. Its size chooses the settings, so that any
 * file is a seed as it stands. */
#include "base/text.h"
#include "dataset/reader.h"
#include "fuzz/target.h"
#include "sudoku/pencilmarks.h"
#include "sudoku/writer.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define ZLIB_CONST
#include <zlib.h>

enum { MOST_AT_ONCE = 7 };

typedef struct reading {
    bool whole; /* read to its end */
    geometry shape;
    buffer boards;
    size_t skipped;
} reading;

static void count_skipped(void *context, const char *message) {
    REQUIRE(*message);
    ((reading *)context)->skipped++;
}

static void read_boards(reading *self, reader *source, uint32_t at_once, errmsg *error) {
    const geometry shape = self->shape = reader_shape(source);
    REQUIRE(shape.side >= MIN_SIDE && shape.side <= MAX_SIDE);
    REQUIRE(shape.box_width * shape.box_height == shape.side);
    REQUIRE(shape.cells == shape.side * shape.side);
    REQUIRE(!shape.pencilmarks || shape.cells == PENCILMARK_CELLS);
    const size_t size = geometry_puzzle_size(shape);
    uint8_t *boards = mem_alloc(at_once, size);
    uint64_t lines[MOST_AT_ONCE];
    for (uint32_t count = 1; self->whole && count;) {
        self->whole = reader_read(source, at_once, boards, lines, NULL, &count, error);
        REQUIRE(count <= at_once);
        for (size_t i = 0; i < count * shape.cells; i++) {
            REQUIRE(shape.pencilmarks ? pencilmarks_get(boards, i) <= ALL_CANDIDATES
                                      : boards[i] <= shape.side);
            REQUIRE(lines[i / shape.cells] >= 1);
        }
        buffer_add(&self->boards, boards, count * size);
    }
    REQUIRE(self->boards.length);
    free(boards);
}

static reading read_bytes(const void *bytes, size_t size, read_options options, uint32_t at_once) {
    const int file = memfd_create("puzzles", 0);
    REQUIRE(file >= 0 && write(file, bytes, size) == (ssize_t)size);
    char *path = mem_format("/proc/self/fd/%d", file);
    reading got = {0};
    options.context = &got;
    options.takes_pencilmarks = true;
    errmsg error = {""};
    reader *source = reader_open(path, &options, &error);
    got.whole = source;
    if (source) {
        read_boards(&got, source, at_once, &error);
    }
    REQUIRE(got.whole || text_starts(error.text, path));
    reader_close(source);
    free(path);
    close(file);
    return got;
}

/* Frees `other`. */
static bool agree(const reading *one, reading other) {
    const bool same =
        one->whole == other.whole && one->skipped == other.skipped &&
        one->boards.length == other.boards.length &&
        !memcmp(buffer_string(&one->boards), buffer_string(&other.boards), other.boards.length);
    buffer_free(&other.boards);
    return same;
}

static void add_gzip_member(buffer *packed, const uint8_t *bytes, size_t size) {
    enum { SMALL_GZIP_WINDOW = 16 + 9 };
    z_stream zip = {.next_in = bytes, .avail_in = (uInt)size};
    REQUIRE(deflateInit2(&zip, 1, Z_DEFLATED, SMALL_GZIP_WINDOW, 1, Z_DEFAULT_STRATEGY) == Z_OK);
    zip.avail_out = (uInt)(2 * size + 64);
    zip.next_out = (Bytef *)buffer_reserve(packed, zip.avail_out);
    REQUIRE(deflate(&zip, Z_FINISH) == Z_STREAM_END);
    buffer_commit(packed, zip.total_out);
    deflateEnd(&zip);
}

/* Each member arrives as a piece of its own, so this also cuts the text at an arbitrary byte. */
static void check_gzip(const reading *plain, const uint8_t *data, size_t size,
                       read_options options) {
    const size_t cut = crc32(0, data, (uInt)size) % size;
    buffer packed = {0};
    add_gzip_member(&packed, data, cut);
    add_gzip_member(&packed, data + cut, size - cut);
    REQUIRE(agree(plain, read_bytes(packed.data, packed.length, options, MOST_AT_ONCE)));
    buffer_free(&packed);
}

static void check_written(const reading *got, layout to) {
    writer out = {.layout = to, .shape = got->shape};
    if (!writer_check(&out, IGNORE_ERROR)) {
        return;
    }
    writer_boards(&out, (const uint8_t *)got->boards.data,
                  got->boards.length / geometry_puzzle_size(got->shape));
    char *box = mem_format("%ux%u", got->shape.box_width, got->shape.box_height);
    const reading wanted = {.whole = true, .boards = got->boards};
    /* A candidate grid with one candidate in every cell looks like a full grid. */
    const read_options options = {.box = box,
                                  .layout = got->shape.pencilmarks ? "pencilmarks" : NULL};
    REQUIRE(agree(&wanted, read_bytes(out.text.data, out.text.length, options, MOST_AT_ONCE)));
    free(box);
    buffer_free(&out.text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const read_options choices[] = {
        {0},
        {.layout = "line"},
        {0},
        {.layout = "grid"},
        {.layout = "hex"},
        {0},
        {.layout = "csv,counts,solved"},
        {.box = "3x3"},
        {.layout = "pencilmarks"},
        {.box = "2x3"},
        {.box = "4x4", .layout = "course,hex"},
    };
    read_options options = choices[size % COUNT_OF(choices)];
    reading strict = read_bytes(data, size, options, MOST_AT_ONCE);
    options.skip = count_skipped;
    reading lenient = read_bytes(data, size, options, 1);
    if (lenient.boards.length) {
        check_written(&lenient, (layout)(size % (LAYOUT_CSV + 1)));
    }
    if (lenient.whole && data[0] != 0x1F) {
        check_gzip(&lenient, data, size, options);
    }
    /* Skipping changes nothing but for damage, and never passes over damage in silence. */
    if (strict.whole || !lenient.skipped) {
        REQUIRE(agree(&strict, lenient));
    } else {
        buffer_free(&lenient.boards);
    }
    buffer_free(&strict.boards);
    return 0;
}
