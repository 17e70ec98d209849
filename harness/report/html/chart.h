/* What the page and the standalone chart both draw. The classes are those of chart.css. */
#pragma once

#include "report/html/chart_scale.h"
#include "result/ranking.h"

extern const char chart_style[]; /* chart.css */

typedef struct chart_data {
    ranking_list rankings;
    strings series; /* the strategies' labels; a label's index decides its look */
} chart_data;

chart_data chart_data_of(const result_set *result);
void chart_data_free(chart_data *self);

/* A strategy has the same colour, dash and shape in every chart. */
typedef struct chart_look {
    unsigned colour; /* the class cN, which sets the dash too */
    const char *shape;
} chart_look;

chart_look chart_look_of(const chart_data *self, const char *strategy);

/* Defines the shapes that chart_mark refers to, once in a document. Beside those of the strategies,
 * there are "bound", "above", "left", "right" and "cross". */
void chart_shapes(buffer *out);
void chart_mark(buffer *out, const char *shape, bool hollow, double x, double y);

/* Draws an interval. An end that the scale cuts off has no cap. */
void chart_whisker(buffer *out, const chart_scale *scale, interval value);

/* Whether its time holds for only some of the puzzles. */
bool chart_is_partial(const result_entry *entry);

/* Only a verified time, or a lower bound of one, is drawn as a bar. */
bool chart_has_bar(const result_entry *entry);
void chart_include_bars(chart_scale *scale, const ranking *order);

/* Draws the bar of an entry that has one, in the middle of the SVG element around it. */
void chart_bar(buffer *out, const chart_scale *scale, const result_entry *entry, chart_look look);

/* One item of the legend, which explains a way of drawing a bar. */
typedef struct chart_key {
    const char *meaning; /* NULL ends the list */
    bool (*applies)(const result_entry *entry);
    const char *sample; /* to be drawn in 36 by 20 pixels */
} chart_key;

extern const chart_key chart_keys[];

bool chart_key_is_needed(const chart_key *key, const chart_data *data);
