#include "report/html/chart.h"

/* These have no common factor, so colour and shape together tell 56 strategies apart. */
enum { COLOURS = 8, STRATEGY_SHAPES = 7 };

static const struct {
    const char *name;
    const char *path;
} shapes[] = {
    {"disc", "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0z"},
    {"square", "M-3.5-3.5h7v7h-7z"},
    {"peak", "M0-4.5l4.5 8h-9z"},
    {"diamond", "M0-5l5 5-5 5-5-5z"},
    {"wedge", "M0 4.5l4.5-8h-9z"},
    {"plus", "M-1.5-4.5h3v3h3v3h-3v3h-3v-3h-3v-3h3z"},
    {"glass", "M-4-4h8l-3 4 3 4h-8l3-4z"},
    {"bound", "M0-6v12M0 0h6M6-4l6 4-6 4z"},
    {"above", "M-6 0h12M0 0v-4M-4-4l4-6 4 6z"},
    {"left", "M-5 0l9-5v10z"},
    {"right", "M5 0l-9-5v10z"},
    {"cross", "M-4-4l8 8M4-4l-8 8"},
};

chart_data chart_data_of(const result_set *result) {
    chart_data self = {.rankings = ranking_list_of(result)};
    for (size_t i = 0; i < result->entry_count; i++) {
        strings_add_once(&self.series, result->entries[i].strategy);
    }
    return self;
}

void chart_data_free(chart_data *self) {
    ranking_list_free(&self->rankings);
    strings_free(&self->series);
}

chart_look chart_look_of(const chart_data *self, const char *strategy) {
    const size_t index = strings_find(&self->series, strategy);
    return (chart_look){(unsigned)(index % COLOURS), shapes[index % STRATEGY_SHAPES].name};
}

void chart_shapes(buffer *out) {
    buffer_text(out, "<defs>");
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        buffer_format(out, "<path id=\"%s\" d=\"%s\"/>", shapes[i].name, shapes[i].path);
    }
    buffer_text(out, "</defs>");
}

void chart_mark(buffer *out, const char *shape, bool hollow, double x, double y) {
    buffer_format(out, "<use href=\"#%s\"%s x=\"%.1f%%\" y=\"%.3g%%\"/>", shape,
                  hollow ? " class=\"hollow\"" : "", x, y);
}

void chart_whisker(buffer *out, const chart_scale *scale, interval value) {
    if (!(value.high > value.low)) {
        return;
    }
    const double ends[] = {chart_at(scale, value.low), chart_at(scale, value.high)};
    buffer_format(out, "<line x1=\"%.1f%%\" x2=\"%.1f%%\" y1=\"50%%\" y2=\"50%%\"/>", ends[0],
                  ends[1]);
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        if (ends[i] > 0 && ends[i] < 100) {
            buffer_format(out, "<line x1=\"%.1f%%\" x2=\"%.1f%%\" y1=\"22%%\" y2=\"78%%\"/>",
                          ends[i], ends[i]);
        }
    }
}

static bool is_measured(const result_entry *entry) {
    return result_entry_may_be_ranked(entry) && chart_can_place(entry->ns_per_item.estimate);
}

static bool is_bound(const result_entry *entry) {
    return entry->status == STATUS_TIMEOUT && !entry->unverified &&
           chart_can_place(entry->ns_per_item.estimate);
}

bool chart_is_partial(const result_entry *entry) {
    return is_measured(entry) && entry->covered < entry->items;
}

bool chart_has_bar(const result_entry *entry) {
    return is_measured(entry) || is_bound(entry);
}

void chart_include_bars(chart_scale *scale, const ranking *order) {
    for (size_t i = 0; i < order->count; i++) {
        if (chart_has_bar(order->places[i].entry)) {
            chart_include_interval(scale, order->places[i].entry->ns_per_item);
        }
    }
}

void chart_bar(buffer *out, const chart_scale *scale, const result_entry *entry, chart_look look) {
    const double x = chart_at(scale, entry->ns_per_item.estimate);
    buffer_format(out,
                  "<g class=\"c%u\"><line class=\"bar%s\" x2=\"%.1f%%\" y1=\"50%%\" y2=\"50%%\"/>",
                  look.colour, entry->covered < entry->items ? " partial" : "", x);
    if (is_bound(entry)) {
        chart_mark(out, "bound", false, x, 50);
    } else {
        chart_whisker(out, scale, entry->ns_per_item);
        chart_mark(out, look.shape, chart_is_partial(entry), x, 50);
    }
    buffer_text(out, "</g>");
}

const chart_key chart_keys[] = {
    {"mean, with its 95% interval", is_measured,
     "<path class=\"ink\" d=\"M6 4v12m0-6h24m0-6v12\"/><use href=\"#disc\" x=\"18\" y=\"10\"/>"},
    {"only some puzzles covered", chart_is_partial,
     "<line class=\"bar partial\" x2=\"26\" y1=\"10\" y2=\"10\"/>"
     "<use href=\"#disc\" class=\"hollow\" x=\"26\" y=\"10\"/>"},
    {"timeouts: a lower bound", is_bound, "<use href=\"#bound\" x=\"16\" y=\"10\"/>"},
    {NULL, NULL, NULL},
};

bool chart_key_is_needed(const chart_key *key, const chart_data *data) {
    return FIND(order, data->rankings.items, data->rankings.count,
                FIND(place, order->places, order->count, key->applies(place->entry)));
}
