#include "generators/holes/grid_file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* 0 for a character that is no digit. */
static unsigned digit_named(char name) {
    if (name >= '1' && name <= '9') {
        return (unsigned)(name - '0');
    }
    return name >= 'A' && name <= 'P' ? (unsigned)(name - 'A') + 10 : 0;
}

/* Returns what is wrong with the line, or NULL. */
static const char *parse(const geometry *shape, const char *line, size_t length, uint8_t *grid) {
    if (length != shape->cells + 1 || memchr(line, '\n', length) != line + shape->cells) {
        return "it must have one character for each cell, then a newline";
    }
    for (unsigned cell = 0; cell < shape->cells; cell++) {
        const unsigned digit = digit_named(line[cell]);
        if (digit == 0 || digit > shape->side) {
            return "it has a blank, or a character that is no digit of this board";
        }
        grid[cell] = (uint8_t)digit;
    }
    digit_set used[MAX_UNITS];
    return geometry_used_digits(shape, grid, used) ? NULL
                                                   : "a row, column or box has a digit twice";
}

static sbench_status refuse_file(char *message, const char *path, const char *why) {
    snprintf(message, SBENCH_MESSAGE_SIZE, "cannot read grids from %.150s: %s", path, why);
    return SBENCH_REFUSED;
}

static sbench_status read_lines(grid_file *self, const geometry *shape, FILE *file,
                                const char *path, char *message) {
    char line[SBENCH_MAX_CELLS + 1];
    size_t room = 0;
    size_t length;
    while ((length = fread(line, 1, shape->cells + 1, file)) > 0) {
        if (self->count == room) {
            room = 2 * room + 64;
            uint8_t *larger = realloc(self->grids, room * shape->cells);
            if (!larger) {
                return sbench_fail(message, SBENCH_FAILED, "out of memory");
            }
            self->grids = larger;
        }
        const char *fault = parse(shape, line, length, self->grids + self->count * shape->cells);
        self->count++;
        if (fault) {
            snprintf(message, SBENCH_MESSAGE_SIZE, "%.120s:%zu: not a full %ux%u grid: %s", path,
                     self->count, shape->side, shape->side, fault);
            return SBENCH_REFUSED;
        }
    }
    if (ferror(file)) {
        return refuse_file(message, path, strerror(errno));
    }
    return self->count > 0 ? SBENCH_OK : refuse_file(message, path, "the file is empty");
}

sbench_status grid_file_read(grid_file *self, const geometry *shape, const char *path,
                             char *message) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return refuse_file(message, path, strerror(errno));
    }
    const sbench_status status = read_lines(self, shape, file, path, message);
    fclose(file);
    return status;
}
