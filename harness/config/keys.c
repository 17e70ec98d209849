#include "config/keys.h"

#include "base/parse.h"
#include "base/text.h"
#include "config/sweep.h"

#include <stddef.h>
#include <string.h>
#include <strings.h>

#define OPTION_PREFIX "option."

typedef enum value_type { NUMBER, BATCH, DURATION, SIZE, PERCENT, BOOL, TEXT, COMMAND } value_type;

enum {
    RUN = 1 << SECTION_RUN,
    SOLVER = 1 << SECTION_SOLVER,
    GENERATOR = 1 << SECTION_GENERATOR,
    DATASET = 1 << SECTION_DATASET,
    BUILD = 1 << SECTION_BUILD,
    TAKES_OPTIONS = SOLVER | GENERATOR | DATASET,
    TAKES_SWEEPS = SOLVER | GENERATOR,
};

typedef struct key_row {
    const char *name;
    unsigned kinds;
    value_type type;
    size_t offset;
    const char *default_value;
    uint64_t min;
    uint64_t max;
} key_row;

#define AT(field) offsetof(section, field)

static const key_row keys[] = {
    {"seed", RUN | DATASET, NUMBER, AT(settings.seed), "1", 0, UINT64_MAX},
    {"time", RUN, DURATION, AT(settings.time_ns), "0.5s", 0, 0},
    {"timeout", RUN | DATASET | GENERATOR, DURATION, AT(settings.timeout_ns), "1s", 0, 0},
    {"memory", RUN, SIZE, AT(settings.memory), "2G", 0, 0},
    {"limit", RUN | DATASET, NUMBER, AT(settings.limit), "1", 1, PLAN_MAX_LIMIT},
    {"complete", RUN, BOOL, AT(settings.complete), "no", 0, 0},
    {"scramble", RUN | DATASET, BOOL, AT(settings.scramble), "yes", 0, 0},
    {"batch", RUN, BATCH, AT(settings.batch), "auto", 1, PLAN_MAX_BATCH},
    {"skip_invalid", RUN | DATASET, BOOL, AT(settings.skip_invalid), "no", 0, 0},
    {"threshold", RUN, PERCENT, AT(settings.threshold), "2%", 0, 0},
    {"plugin", SOLVER | GENERATOR, TEXT, AT(plugin), NULL, 0, 0},
    {"source", SOLVER | GENERATOR, COMMAND, AT(source), NULL, 0, 0},
    {"cc", SOLVER | GENERATOR, COMMAND, AT(cc), NULL, 0, 0},
    {"cflags", SOLVER | GENERATOR, COMMAND, AT(cflags), NULL, 0, 0},
    {"ldflags", SOLVER | GENERATOR, COMMAND, AT(ldflags), NULL, 0, 0},
    {"function", SOLVER, TEXT, AT(function), NULL, 0, 0},
    {"flags", SOLVER, NUMBER, AT(flags), NULL, 0, UINT32_MAX},
    {"command", SOLVER | GENERATOR | BUILD, COMMAND, AT(command), NULL, 0, 0},
    {"file", DATASET, TEXT, AT(file), NULL, 0, 0},
    {"generator", DATASET, TEXT, AT(generator), NULL, 0, 0},
    {"output", SOLVER | GENERATOR, TEXT, AT(output), NULL, 0, 0},
    {"layout", SOLVER | GENERATOR | DATASET, TEXT, AT(layout), NULL, 0, 0},
    {"box", DATASET | GENERATOR, TEXT, AT(box), NULL, 0, 0},
    {"count", DATASET | GENERATOR, NUMBER, AT(count), NULL, 1, PLAN_MAX_COUNT},
    {"relink", RUN, BOOL, AT(settings.relink), "yes", 0, 0},
    {"max_output", RUN, SIZE, AT(settings.max_output), "64M", 0, 0},
    {"persistent", SOLVER, BOOL, AT(persistent), NULL, 0, 0},
    {"solutions", SOLVER, BOOL, AT(solutions), NULL, 0, 0},
    {"cores", SOLVER | GENERATOR, NUMBER, AT(cores), NULL, 1, PLAN_MAX_CORES},
    {"pencilmarks", SOLVER, BOOL, AT(pencilmarks), NULL, 0, 0},
    {"known", DATASET, TEXT, AT(known), NULL, 0, 0},
};

/* This key and those after it are hashed only if given, so a plan of release 1 keeps its hash. */
#define FIRST_LATER_KEY "relink"

static uint64_t bit_of(const key_row *row) {
    return UINT64_C(1) << (row - keys);
}

static void *field_of(const section *part, const key_row *row) {
    return (char *)part + row->offset;
}

static const key_row *find_key(const char *name) {
    return FIND(row, keys, COUNT_OF(keys), strcasecmp(row->name, name) == 0);
}

static bool is_option(const char *key) {
    return strncasecmp(key, OPTION_PREFIX, strlen(OPTION_PREFIX)) == 0;
}

static bool is_sweep(const char *key) {
    return strncasecmp(key, SWEEP_PREFIX, strlen(SWEEP_PREFIX)) == 0;
}

const char *keys_short_name(const char *key) {
    return is_option(key) ? key + strlen(OPTION_PREFIX) : key;
}

static swept_key *find_sweep(const section *part, const char *key) {
    return FIND(one, part->swept, part->swept_count, strcasecmp(one->key, key) == 0);
}

static void swept_key_free(swept_key *one) {
    free(one->key);
    free(one->origin);
    strings_free(&one->values);
}

void keys_end_sweep(section *part, const char *key) {
    swept_key *one = find_sweep(part, key);
    if (one) {
        swept_key_free(one);
        memmove(one, one + 1, (size_t)(part->swept + --part->swept_count - one) * sizeof *one);
    }
}

static void put_sweep(section *part, const swept_key *model) {
    swept_key *one = find_sweep(part, model->key);
    one = one ? one : APPEND(part->swept, part->swept_count);
    swept_key_free(one);
    *one = (swept_key){.key = mem_text(model->key), .chosen = model->chosen};
    mem_replace(&one->origin, model->origin);
    strings_add_all(&one->values, &model->values);
}

static plugin_option *find_option(const section *part, const char *name) {
    return FIND(option, part->options, part->option_count, strcasecmp(option->key, name) == 0);
}

static void set_option(section *part, const char *name, const char *value, const char *origin) {
    plugin_option *option = find_option(part, name);
    option = option ? option : APPEND(part->options, part->option_count);
    mem_replace(&option->key, name);
    mem_replace(&option->value, value);
    mem_replace(&option->origin, origin);
}

static bool reject_key(const section *part, const char *name, errmsg *error) {
    const key_row *known = find_key(name);
    const unsigned allowed_in = known ? known->kinds : is_option(name) ? TAKES_OPTIONS : 0;
    suggestion nearest = {.typed = name};
    AUTO(buffer) valid = {0};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (keys[i].kinds >> part->kind & 1) {
            suggestion_offer(&nearest, keys[i].name);
            buffer_join(&valid, ", ", keys[i].name);
        }
    }
    buffer_text(&valid, TAKES_OPTIONS >> part->kind & 1 ? ", " OPTION_PREFIX "NAME" : "");
    buffer_text(&valid, TAKES_SWEEPS >> part->kind & 1 ? ", " SWEEP_PREFIX "KEY" : "");
    if (allowed_in) {
        error_set(error, "the key \"%s\" belongs in [%s]; [%s] takes: %s", name,
                  section_kind_name((section_kind)__builtin_ctz(allowed_in)),
                  section_kind_name(part->kind), valid.data);
    } else if (suggestion_is_close(&nearest)) {
        error_set(error, "unknown key \"%s\"", name);
        suggestion_append(&nearest, error);
    } else {
        error_set(error, "unknown key \"%s\"; the nearest is \"%s\", and [%s] takes: %s", name,
                  nearest.best, section_kind_name(part->kind), valid.data);
    }
    return false;
}

static bool parse_value(const key_row *row, const char *value, void *field, errmsg *error) {
    switch (row->type) {
    case BATCH:
        *(uint64_t *)field = 0;
        return strcasecmp(value, "auto") == 0 ||
               parse_unsigned(value, row->min, row->max, field, error) ||
               FAIL(error, "%s, nor auto", error->text);
    case NUMBER:
        return parse_unsigned(value, row->min, row->max, field, error);
    case DURATION:
        return parse_duration(value, field, error);
    case SIZE:
        return parse_size(value, field, error);
    case PERCENT:
        return parse_percent(value, field, error);
    case BOOL:
        return parse_bool(value, field, error);
    default:
        mem_replace(field, value);
        return *value || FAIL(error, "the value is missing");
    }
}

/* Drops the quotes around a value. In a value that is not text, # or ; starts a comment. */
static char *bare_value(const char *value, value_type type) {
    AUTO_FREE char *copy = mem_text(value);
    if (type < TEXT) {
        copy[strcspn(copy, "#;")] = '\0';
    }
    const char *text = text_trim(copy);
    const size_t length = strlen(text);
    const bool quoted =
        type != COMMAND && length >= 2 && strchr("\"'", *text) && text[length - 1] == *text;
    return quoted ? mem_slice(text + 1, length - 2) : mem_text(text);
}

static bool set_one(section *part, const char *key, const char *value, const char *origin,
                    errmsg *error) {
    const key_row *row = find_key(key);
    const unsigned kinds = row ? row->kinds : is_option(key) ? TAKES_OPTIONS : 0;
    if (!(kinds >> part->kind & 1)) {
        return reject_key(part, key, error);
    }
    if (!row && part->option_count >= PLAN_MAX_OPTIONS && !keys_given(part, key)) {
        return FAIL(error, "more than the limit of %d options in a section", PLAN_MAX_OPTIONS);
    }
    AUTO_FREE char *bare = bare_value(value, row ? row->type : TEXT);
    if (!row) {
        set_option(part, key + strlen(OPTION_PREFIX), bare, origin);
        return true;
    }
    part->given |= bit_of(row);
    return parse_value(row, bare, field_of(part, row), error) ||
           FAIL_WITHIN(error, "%s", row->name);
}

/* Each value is set once on a spare section, so that a bad one is refused at its own line. */
static bool set_sweep(section *part, const char *key, const char *list, const char *origin,
                      errmsg *error) {
    if (!(TAKES_SWEEPS >> part->kind & 1)) {
        return FAIL(error, "only a [solver] or a [generator] can sweep a key");
    }
    if (part->swept_count >= PLAN_MAX_OPTIONS) {
        return FAIL(error, "more than the limit of %d swept keys in a section", PLAN_MAX_OPTIONS);
    }
    const key_row *row = find_key(key);
    AUTO_FREE char *bare = bare_value(list, row && row->type < TEXT ? row->type : COMMAND);
    AUTO(swept_key)
    sweep = {.key = row              ? mem_text(row->name)
                    : is_option(key) ? mem_format(OPTION_PREFIX "%s", keys_short_name(key))
                                     : mem_text(key)};
    mem_replace(&sweep.origin, origin);
    section spare = {.kind = part->kind};
    bool ok = sweep_parse_values(bare, &sweep.values, error) ||
              FAIL_WITHIN(error, SWEEP_PREFIX "%s", key);
    for (EACH(value, sweep.values.items, sweep.values.count)) {
        ok = ok && set_one(&spare, key, *value, origin, error);
    }
    keys_free(&spare);
    if (ok) {
        put_sweep(part, &sweep);
    }
    return ok;
}

bool keys_set(section *part, const char *key, const char *value, const char *origin,
              errmsg *error) {
    return is_sweep(key) ? set_sweep(part, key + strlen(SWEEP_PREFIX), value, origin, error)
                         : set_one(part, key, value, origin, error);
}

bool keys_given(const section *part, const char *key) {
    key += is_sweep(key) ? strlen(SWEEP_PREFIX) : 0;
    if (find_sweep(part, key)) {
        return true;
    }
    const key_row *row = find_key(key);
    return row ? (part->given & bit_of(row)) != 0
               : is_option(key) && find_option(part, key + strlen(OPTION_PREFIX));
}

void keys_set_defaults(section *run) {
    for (EACH(row, keys, COUNT_OF(keys))) {
        if (row->default_value) {
            parse_value(row, row->default_value, field_of(run, row), IGNORE_ERROR);
        }
    }
}

void keys_copy(section *to, const section *from) {
    for (EACH(row, keys, COUNT_OF(keys))) {
        if (!(from->given & bit_of(row))) {
            continue;
        }
        if (row->type >= TEXT) {
            mem_replace(field_of(to, row), *(char **)field_of(from, row));
        } else {
            memcpy(field_of(to, row), field_of(from, row),
                   row->type == BOOL ? sizeof(bool) : sizeof(uint64_t));
        }
    }
    to->given |= from->given;
    for (size_t i = 0; i < from->option_count; i++) {
        set_option(to, from->options[i].key, from->options[i].value, from->options[i].origin);
    }
    for (EACH(one, from->swept, from->swept_count)) {
        put_sweep(to, one);
    }
}

void keys_write(const section *part, buffer *out) {
    for (EACH(row, keys, COUNT_OF(keys))) {
        const void *value = field_of(part, row);
        uint64_t bits = 0;
        if (row >= find_key(FIRST_LATER_KEY) && !(part->given & bit_of(row))) {
            continue;
        }
        if (row->type < TEXT) {
            memcpy(&bits, value, row->type == BOOL ? sizeof(bool) : sizeof bits);
            buffer_format(out, "%s=%ju\n", row->name, (uintmax_t)bits);
        } else if (*(char *const *)value) {
            buffer_format(out, "%s=%s\n", row->name, *(char *const *)value);
        }
    }
    for (size_t i = 0; i < part->option_count; i++) {
        buffer_format(out, OPTION_PREFIX "%s=%s\n", part->options[i].key, part->options[i].value);
    }
}

void keys_free(section *part) {
    for (EACH(row, keys, COUNT_OF(keys))) {
        if (row->type >= TEXT) {
            mem_replace(field_of(part, row), NULL);
        }
    }
    for (size_t i = 0; i < part->option_count; i++) {
        free(part->options[i].key);
        free(part->options[i].value);
        free(part->options[i].origin);
    }
    free(part->options);
    part->options = NULL;
    part->option_count = 0;
    for (EACH(one, part->swept, part->swept_count)) {
        swept_key_free(one);
    }
    free(part->swept);
    part->swept = NULL;
    part->swept_count = 0;
}
