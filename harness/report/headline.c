#include "report/headline.h"

#include "report/words.h"
#include "report/words_comparison.h"
#include "result/ranking.h"

#include <string.h>

enum { MOST_NAMED = 3 };

/* Adds "Title: a, b, c and 4 more." unless the list is empty, and frees it. Returns its length. */
static size_t add_sentence(buffer *out, const char *title, strings names) {
    const size_t count = names.count;
    for (size_t i = 0; i < LESSER(count, MOST_NAMED); i++) {
        if (i == 0) {
            buffer_join(out, " ", title);
        }
        buffer_format(out, "%s%s", i ? ", " : ": ", names.items[i]);
    }
    if (count > MOST_NAMED) {
        buffer_format(out, " and %zu more", count - MOST_NAMED);
    }
    buffer_text(out, count ? "." : "");
    strings_free(&names);
    return count;
}

static strings with_status(const result_set *result, const char *status) {
    strings names = {0};
    for (size_t i = 0; i < result->entry_count; i++) {
        buffer name = {0};
        words_entry_name(&name, &result->entries[i]);
        if (strcmp(words_entry_status(&result->entries[i]), status) == 0) {
            strings_add_once(&names, name.data);
        }
        buffer_free(&name);
    }
    return names;
}

static strings with_verdict(const result_set *result, verdict_kind verdict) {
    strings names = {0};
    for (size_t i = 0; i < result->comparison_count; i++) {
        const change one = change_at(result, i);
        if (one.comparison->verdict != verdict || change_failed(&one)) {
            continue;
        }
        buffer name = {0};
        buffer_text(&name, one.comparison->new_label);
        if (one.comparison->dataset) {
            buffer_format(&name, " on %s", one.comparison->dataset);
        }
        if (verdict >= VERDICT_FASTER) {
            buffer_text(&name, " (");
            change_verdict(&name, &one);
            buffer_char(&name, ')');
        }
        strings_adopt(&names, buffer_take(&name));
    }
    return names;
}

static strings copy_of(const strings *list) {
    strings copy = {0};
    for (size_t i = 0; i < list->count; i++) {
        strings_add(&copy, list->items[i]);
    }
    return copy;
}

static mood add_changes(buffer *out, const result_set *result) {
    size_t bad = add_sentence(out, "Vanished", copy_of(&result->vanished));
    bad += add_sentence(out, "Slower", with_verdict(result, VERDICT_SLOWER));
    add_sentence(out, "Faster", with_verdict(result, VERDICT_FASTER));
    const size_t unsure =
        add_sentence(out, "Inconclusive", with_verdict(result, VERDICT_INCONCLUSIVE));
    strings same = with_verdict(result, VERDICT_SAME);
    if (same.count) {
        buffer_join(out, " ", "Same");
        buffer_format(out, ", within %g%%: %zu of ", 100 * result->settings.threshold, same.count);
        words_plural(out, result->comparison_count, "comparison");
        buffer_char(out, '.');
    }
    strings_free(&same);
    add_sentence(out, "New, without a baseline", copy_of(&result->added));
    return bad ? MOOD_BAD : unsure ? MOOD_UNSURE : MOOD_GOOD;
}

/* Each winner, with the datasets that it wins or shares, of those that have results. */
static void add_fastest(buffer *out, const result_set *result) {
    strings labels = {0};
    size_t measured = 0;
    bool tied = false;
    size_t *wins = mem_alloc(result->entry_count, sizeof *wins);
    for (size_t i = 0; i < result->dataset_count; i++) {
        const ranking order = ranking_of(result, result->datasets[i].label);
        measured += order.count > 0;
        for (size_t k = 0; k < order.count && order.places[k].rank == 1; k++) {
            tied |= k > 0;
            const size_t index = strings_find(&labels, order.places[k].entry->strategy);
            if (index == labels.count) {
                strings_add(&labels, order.places[k].entry->strategy);
            }
            wins[index]++;
        }
        free(order.places);
    }
    strings names = {0};
    for (size_t most = measured; most > 0; most--) {
        for (size_t i = 0; i < labels.count; i++) {
            if (wins[i] == most && measured == 1) {
                strings_add(&names, labels.items[i]);
            } else if (wins[i] == most) {
                strings_adopt(&names, mem_format("%s on %zu of %zu datasets", labels.items[i], most,
                                                 measured));
            }
        }
    }
    strings_free(&labels);
    free(wins);
    add_sentence(out, tied ? "Fastest, ties included" : "Fastest", names);
}

mood headline_write(buffer *out, const result_set *result) {
    buffer line = {0};
    size_t failed = add_sentence(&line, "Wrong", with_status(result, "wrong"));
    failed += add_sentence(&line, "Crashed", with_status(result, "crashed"));
    mood feeling = MOOD_GOOD;
    if (result->comparison_count || result->against) {
        feeling = add_changes(&line, result);
    } else {
        add_fastest(&line, result);
        add_sentence(&line, "Timed out", with_status(result, "timeout"));
    }
    const char *title = result->comparison_count ? "Unverified" : "Unverified, so not ranked";
    if (add_sentence(&line, title, with_status(result, "unverified"))) {
        buffer_text(&line, failed ? "" : " No answer was found wrong.");
        feeling = GREATER(feeling, MOOD_UNSURE);
    } else if (!failed) {
        buffer_join(&line, " ",
                    result->entry_count ? "No wrong answers." : "Nothing was measured.");
    }
    if (result->shard) {
        buffer_format(&line, " This is shard %ju of %ju.", (uintmax_t)result->shard,
                      (uintmax_t)result->shards);
    }
    if (result->interrupted) {
        buffer_join(&line, " ", "Interrupted: these are only the results that were finished.");
        feeling = GREATER(feeling, MOOD_UNSURE);
    }
    buffer_text(out, line.data);
    buffer_free(&line);
    return failed ? MOOD_BAD : feeling;
}
