/* What a trend plots of each result, and what it calls that. */
#pragma once

#include "report/report.h"

typedef struct trend_points {
    const report_input *input;
    bool of_old;   /* gates of one version against several baselines contribute their old sides */
    strings names; /* one for each result, short and unescaped */
} trend_points;

trend_points trend_points_of(const report_input *input);
void trend_points_free(trend_points *self);

/* Whether the trend plots this entry of the result. */
bool trend_takes(const trend_points *self, const result_set *result, const result_entry *entry);

/* The list of the results, and where their hosts differ. */
void html_trend_list(buffer *out, const trend_points *points);
