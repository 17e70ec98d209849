#include "base/parse.h"

#include "base/buffer.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <strings.h>

#define DIGITS "0123456789"

static bool all_digits(const char *text) {
    return *text && text[strspn(text, DIGITS)] == '\0';
}

bool parse_unsigned(const char *text, uint64_t min, uint64_t max, uint64_t *value, errmsg *error) {
    errno = 0;
    const uint64_t number = strtoumax(text, NULL, 10);
    if (!all_digits(text) || errno || number < min || number > max) {
        return FAIL(error, "\"%s\" is not a whole number from %" PRIu64 " to %" PRIu64, text, min,
                    max);
    }
    *value = number;
    return true;
}

bool parse_signed(const char *text, int64_t min, int64_t max, int64_t *value, errmsg *error) {
    errno = 0;
    const int64_t number = strtoimax(text, NULL, 10);
    if (!all_digits(text + (*text == '-')) || errno || number < min || number > max) {
        return FAIL(error, "\"%s\" is not a whole number from %" PRId64 " to %" PRId64, text, min,
                    max);
    }
    *value = number;
    return true;
}

bool parse_bool(const char *text, bool *value, errmsg *error) {
    int64_t index = 0;
    if (!parse_choice(text, "no|yes|false|true|off|on|0|1", &index, error)) {
        return FAIL(error, "\"%s\" is neither yes nor no", text);
    }
    *value = index % 2;
    return true;
}

bool parse_choice(const char *text, const char *choices, int64_t *index, errmsg *error) {
    AUTO(buffer) listed = {0};
    int64_t position = 0;
    for (const char *choice = choices; *choice; position++) {
        const size_t length = strcspn(choice, "|");
        if (length == strlen(text) && strncasecmp(choice, text, length) == 0) {
            *index = position;
            return true;
        }
        buffer_format(&listed, "%s%.*s", position ? ", " : "", (int)length, choice);
        choice += length + (choice[length] == '|');
    }
    return FAIL(error, "\"%s\" is not one of: %s", text, buffer_string(&listed));
}

typedef struct unit {
    const char *names;
    double factor;
} unit;

/* A plain decimal number and a unit. strtod alone would also take "nan", "0x10" and "-1". */
static bool read_quantity(const char *text, const unit *units, size_t unit_count, double *value) {
    char *end = NULL;
    const double number = strtod(text, &end);
    if (end == text || end != text + strspn(text, DIGITS ".")) {
        return false;
    }
    for (size_t i = 0; i < unit_count; i++) {
        int64_t index = 0;
        if (parse_choice(end + strspn(end, " \t"), units[i].names, &index, IGNORE_ERROR)) {
            *value = number * units[i].factor;
            return true;
        }
    }
    return false;
}

bool parse_duration(const char *text, uint64_t *ns, errmsg *error) {
    static const unit units[] = {{"ns", 1},      {"us|µs|μs", 1e3}, {"ms", 1e6},
                                 {"s|sec", 1e9}, {"m|min", 60e9},   {"h", 3600e9}};
    double value = 0;
    if (!read_quantity(text, units, COUNT_OF(units), &value)) {
        return FAIL(error,
                    "\"%s\" is not a duration; write a number and a unit, such as 0.5s, "
                    "200ms or 2m",
                    text);
    }
    if (value < 1e3 || value > 1000 * 3600e9) {
        return FAIL(error, "\"%s\" is not a duration from 1us to 1000h", text);
    }
    *ns = (uint64_t)(value + 0.5);
    return true;
}

bool parse_size(const char *text, uint64_t *bytes, errmsg *error) {
    static const unit units[] = {
        {"K|KB|KiB", 0x1p10}, {"M|MB|MiB", 0x1p20}, {"G|GB|GiB", 0x1p30}, {"T|TB|TiB", 0x1p40}};
    double value = 0;
    if (!read_quantity(text, units, COUNT_OF(units), &value)) {
        return FAIL(error, "\"%s\" is not a size; write a number and a unit, such as 512M or 2G",
                    text);
    }
    if (value < 0x1p24 || value > 0x1p46) {
        return FAIL(error, "\"%s\" is not a size from 16M to 64T", text);
    }
    *bytes = (uint64_t)value;
    return true;
}

bool parse_percent(const char *text, double *fraction, errmsg *error) {
    static const unit percent = {"%", 1};
    double value = 0;
    if (!read_quantity(text, &percent, 1, &value) || value > 10000) {
        return FAIL(error, "\"%s\" is not a percentage from 0%% to 10000%%; write it like 0.5%%",
                    text);
    }
    *fraction = value / 100;
    return true;
}
