#include "result/unverified.h"

#include "result/ranking.h"

bool unverified_prevents_verdict(const result_set *result, const result_comparison *comparison) {
    const result_entry *old = result_side(result, comparison, false);
    const result_entry *newer = result_side(result, comparison, true);
    if (!old || !newer || result_entry_failed(old) || result_entry_failed(newer)) {
        return false;
    }
    /* A timeout on a puzzle that the old version verifiably solved is a slowdown, whatever else
     * the new version answered. */
    return old->unverified || (newer->unverified && !comparison->new_timeouts);
}

/* Keeps only what says who was compared, and a note that already explains an inconclusive one. */
/* Whether the stored ratios are to the time of an unverified entry. */
static bool ratios_are_to_unverified(const ranking *order, const result_entry *fastest) {
    for (EACH(place, order->places, order->count)) {
        const result_entry *entry = place->entry;
        if (entry->status == STATUS_OK && entry->unverified && isfinite(entry->ratio_to_fastest) &&
            (!fastest || entry->ns_per_item.estimate <= fastest->ns_per_item.estimate)) {
            return true;
        }
    }
    return false;
}

/* A ratio needs two times on the same puzzles, so an entry that covered others loses its ratio. */
static void correct_ratios(result_set *result, const ranking *order) {
    const result_entry *fastest = order->places[0].rank ? order->places[0].entry : NULL;
    if (!ratios_are_to_unverified(order, fastest)) {
        return;
    }
    for (size_t i = 0; i < order->count; i++) {
        result_entry *entry = &result->entries[order->places[i].entry - result->entries];
        entry->ratio_to_fastest = fastest && entry->covered == fastest->covered
                                      ? entry->ns_per_item.estimate / fastest->ns_per_item.estimate
                                      : NAN;
    }
}

void unverified_withdraw(result_set *result) {
    AUTO(ranking_list) rankings = ranking_list_of(result);
    for (size_t i = 0; i < rankings.count; i++) {
        correct_ratios(result, &rankings.items[i]);
    }
    for (EACH(entry, result->entries, result->entry_count)) {
        if (entry->unverified) {
            entry->ratio_to_fastest = NAN;
        }
        if (entry->unverified && !entry->checked) {
            entry->ns_per_item = NO_INTERVAL;
            entry->cpu_ns_per_item = NAN;
            entry->latency.items = 0;
            entry->round_count = 0;
        }
    }
    for (EACH(one, result->comparisons, result->comparison_count)) {
        if (unverified_prevents_verdict(result, one)) {
            const bool explained = one->verdict == VERDICT_INCONCLUSIVE && one->note;
            result_withdraw_verdict(one,
                                    explained ? one->note : "some answers could not be verified");
        }
    }
}
