/* The swept keys of one sweep's ranking, as the axes of its plot and its heat map. */
#pragma once

#include "report/html/chart.h"

typedef struct sweep_axis {
    const char *key;
    strings values;  /* in rising order if they are numbers, and else in that of the config */
    bool is_numeric; /* there are several, and all are numbers */
} sweep_axis;

/* Keys with only one value are left out. */
typedef struct sweep_axes {
    sweep_axis *items;
    size_t count;
} sweep_axes;

sweep_axes sweep_axes_of(const ranking *sweep);
void sweep_axes_free(sweep_axes *self);

/* The combinations that differ only along one axis. */
typedef struct sweep_series {
    char *name;             /* the values of the other keys; empty if there are none */
    const placing **places; /* for each value of the axis; NULL where it was not measured */
} sweep_series;

typedef struct sweep_series_list {
    sweep_series *items;
    size_t count;
} sweep_series_list;

sweep_series_list sweep_series_along(const ranking *sweep, const sweep_axes *axes,
                                     const sweep_axis *along);
void sweep_series_list_free(sweep_series_list *self);

/* Draws the time over a numeric axis, with a curve for each series. */
void html_sweep_plot(buffer *out, const ranking *sweep, const sweep_axes *axes,
                     const sweep_axis *along);
