/* What the tests of comparisons share. */
#pragma once

#include "scripted/experiments.h"

#define USUAL "time = 200ms\ntimeout = 50ms\n"
#define OLD_VERSION(...) \
    { .label = "old", .item_ns = 100 * MICROSECOND, __VA_ARGS__ }
#define NEW_VERSION(microseconds, ...) \
    { .label = "new", .item_ns = (microseconds)*MICROSECOND, __VA_ARGS__ }

static result_set result;

static inline const result_comparison *compare(scenario setting) {
    result_free(&result);
    setting.settings = setting.settings ? setting.settings : USUAL;
    result = scripted_comparison(&setting);
    cr_assert_eq(result.comparison_count, 1);
    return result.comparisons;
}

static inline void expect_verdict(const result_comparison *got, verdict_kind wanted) {
    cr_expect_eq(got->verdict, wanted, "%s, at %.4f (%.4f to %.4f): %s",
                 result_verdict_name(got->verdict), got->ratio.estimate, got->ratio.low,
                 got->ratio.high, got->note ? got->note : "");
}

static inline double time_of(const char *label) {
    return entry_named(&result, label)->ns_per_item.estimate;
}
