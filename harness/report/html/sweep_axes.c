#include "report/html/sweep_axes.h"

#include "base/text.h"

#include <string.h>

static bool is_number(const char *text) {
    char *end = NULL;
    return isfinite(strtod(text, &end)) && end != text && !*end;
}

static int by_number(const void *left, const void *right) {
    return COMPARE(strtod(*(char *const *)left, NULL), strtod(*(char *const *)right, NULL));
}

/* Entries lie in the result in the order of the config. */
static int by_address(const void *left, const void *right) {
    return COMPARE((*(const placing *const *)left)->entry, (*(const placing *const *)right)->entry);
}

static const placing **in_config_order(const ranking *sweep) {
    const placing **places = mem_alloc(sweep->count, sizeof(placing *));
    for (size_t i = 0; i < sweep->count; i++) {
        places[i] = &sweep->places[i];
    }
    qsort(places, sweep->count, sizeof(placing *), by_address);
    return places;
}

/* A result that was edited or merged may lack a key in some entries. */
static const char *value_of(const placing *place, const char *key) {
    const char *value = result_parameter(place->entry, key);
    return value ? value : "";
}

sweep_axes sweep_axes_of(const ranking *sweep) {
    sweep_axes axes = {0};
    AUTO_FREE const placing **places = in_config_order(sweep);
    const result_entry *first = places[0]->entry;
    for (EACH(parameter, first->parameters, first->parameter_count)) {
        sweep_axis axis = {.key = parameter->name};
        for (EACH(place, places, sweep->count)) {
            strings_add_once(&axis.values, value_of(*place, axis.key));
        }
        if (axis.values.count < 2) {
            strings_free(&axis.values);
            continue;
        }
        axis.is_numeric = !FIND(value, axis.values.items, axis.values.count, !is_number(*value));
        if (axis.is_numeric) {
            qsort(axis.values.items, axis.values.count, sizeof(char *), by_number);
        }
        *APPEND(axes.items, axes.count) = axis;
    }
    return axes;
}

void sweep_axes_free(sweep_axes *self) {
    for (EACH(axis, self->items, self->count)) {
        strings_free(&axis->values);
    }
    free(self->items);
}

sweep_series_list sweep_series_along(const ranking *sweep, const sweep_axes *axes,
                                     const sweep_axis *along) {
    sweep_series_list list = {0};
    AUTO_FREE const placing **places = in_config_order(sweep);
    for (EACH(place, places, sweep->count)) {
        AUTO(buffer) name = {0};
        for (EACH(axis, axes->items, axes->count)) {
            if (axis != along) {
                buffer_join(&name, ", ", axis->key);
                buffer_format(&name, " = %s", value_of(*place, axis->key));
            }
        }
        sweep_series *series =
            FIND(one, list.items, list.count, text_same(one->name, buffer_string(&name)));
        if (!series) {
            series = APPEND(list.items, list.count);
            series->name = buffer_take(&name);
            series->places = mem_alloc(along->values.count, sizeof(placing *));
        }
        series->places[strings_find(&along->values, value_of(*place, along->key))] = *place;
    }
    return list;
}

void sweep_series_list_free(sweep_series_list *self) {
    for (EACH(series, self->items, self->count)) {
        free(series->name);
        free(series->places);
    }
    free(self->items);
}
