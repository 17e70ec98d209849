#include "report/sweep_words.h"

#include "base/text.h"
#include "report/words.h"

#include <string.h>

void words_combination(buffer *out, const result_entry *entry) {
    const char *rest = entry->strategy;
    if (text_starts(rest, entry->sweep) && text_starts(rest + strlen(entry->sweep), " (")) {
        rest += strlen(entry->sweep) + 1;
    }
    buffer_text(out, rest);
}

void words_sweep_winner(buffer *out, const ranking *sweep) {
    AUTO(strings) winners = {0};
    for (size_t i = 0; i < sweep->count && sweep->places[i].rank == 1; i++) {
        buffer name = {0};
        words_combination(&name, sweep->places[i].entry);
        strings_adopt(&winners, buffer_take(&name));
    }
    const size_t unranked = SUM(place, sweep->places, sweep->count, !place->rank);
    AUTO_FREE char *names = text_list(&winners);
    if (!winners.count) {
        buffer_text(out, "no combination has a rank");
    } else if (winners.count == sweep->count && winners.count > 1) {
        buffer_format(out, "all %zu combinations tie", winners.count);
    } else {
        buffer_format(out, winners.count > 1 ? "%s tie as the fastest" : "%s is the fastest",
                      names);
    }
    if (winners.count + unranked < sweep->count) {
        const result_entry *next = sweep->places[winners.count].entry;
        buffer_text(out, "; the next, ");
        words_combination(out, next);
        buffer_text(out, ", takes ");
        words_ratio(out, ranking_ratio(next, sweep->places->entry));
        buffer_text(out, " as long");
    }
    if (winners.count && unranked) {
        buffer_format(out, "; %zu of %zu could not be ranked", unranked, sweep->count);
    }
}

strings sweep_winners(const ranking *order) {
    strings sentences = {0};
    AUTO(ranking_list) sweeps = ranking_list_of_sweeps(order);
    for (EACH(sweep, sweeps.items, sweeps.count)) {
        if (sweep->count > 1) {
            buffer sentence = {0};
            buffer_format(&sentence, "In the sweep of %s, ", sweep->places->entry->sweep);
            words_sweep_winner(&sentence, sweep);
            buffer_char(&sentence, '.');
            strings_adopt(&sentences, buffer_take(&sentence));
        }
    }
    return sentences;
}

static bool is_on_one_core(const result_entry *other, const result_entry *entry) {
    return other->cores == 1 && entry->sweep && text_same(other->sweep, entry->sweep) &&
           !FIND(one, entry->parameters, entry->parameter_count,
                 !text_same(one->name, "cores") &&
                     !text_same(one->text, result_parameter(other, one->name)));
}

double sweep_speed_up(const ranking *order, const result_entry *entry) {
    const placing *single =
        FIND(place, order->places, order->count, is_on_one_core(place->entry, entry));
    return single && result_entry_may_be_ranked(single->entry) && result_entry_may_be_ranked(entry)
               ? ranking_ratio(single->entry, entry)
               : NAN;
}

/* Threads that spin or repeat work use processor time too, so that gives only a bound. */
void words_cores(buffer *note, const ranking *order, const result_entry *entry) {
    if (entry->cores < 2 || !result_entry_may_be_ranked(entry) ||
        !isfinite(entry->cpu_ns_per_item)) {
        return;
    }
    const double speed_up = sweep_speed_up(order, entry);
    buffer_join(note, "; ", "on ");
    words_plural(note, entry->cores, "core");
    buffer_text(note, ", with ");
    words_time(note, entry->cpu_ns_per_item);
    buffer_format(note, " of processor time per %s and a speed-up of ",
                  entry->dataset ? "puzzle" : "board");
    if (isfinite(speed_up)) {
        words_ratio(note, speed_up);
    } else {
        buffer_text(note, "at most ");
        words_ratio(note, fmax(entry->cpu_ns_per_item / entry->ns_per_item.estimate, 1));
    }
}
