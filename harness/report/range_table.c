#include "report/range_table.h"

#include "base/text.h"
#include "report/comparison_table.h"
#include "report/words.h"

enum { NARROW_SUBJECT = 28, WIDE_SUBJECT = 72 };

bool range_is_history(const result_set *result) {
    return result->range.total && text_same(result->command, "history");
}

const result_entry *range_entry_of(const result_set *result, const range_reading *level) {
    AUTO_FREE char *label = range_entry_label(level);
    const result_entry *entry = result_find(result, label, level->dataset, "new");
    return entry && !result_entry_failed(entry) && interval_exists(entry->ns_per_item) ? entry
                                                                                       : NULL;
}

void words_reading(buffer *out, const range_reading *reading) {
    static const char *const states[] = {
        [READING_UNBUILT] = "does not build",
        [READING_UNSUPPORTED] = "unsupported",
        [READING_TIMEOUT] = "new timeout",
        [READING_CRASHED] = "crashed",
        [READING_WRONG] = "wrong",
    };
    result_comparison alone = {.verdict = reading->verdict, .ratio = reading->ratio};
    if (reading->state != READING_OK) {
        buffer_text(out, states[reading->state]);
    } else if (reading->old_failed) {
        buffer_text(out, "old failed");
    } else {
        words_verdict(out, &(result_set){.comparisons = &alone}, &alone);
    }
}

void words_series(buffer *out, const range_reading *reading) {
    buffer_text(out, reading->strategy);
    if (reading->dataset) {
        buffer_format(out, " on %s", reading->dataset);
    }
}

tint words_reading_tint(const range_reading *reading) {
    if (reading->state >= READING_TIMEOUT || reading->verdict == VERDICT_SLOWER) {
        return TINT_BAD;
    }
    return reading->state != READING_OK         ? TINT_DIM
           : reading->verdict == VERDICT_FASTER ? TINT_GOOD
                                                : TINT_NONE;
}

static void add_subject(table_row *row, const range_commit *commit, size_t width) {
    AUTO_FREE char *clean = text_clean(commit && commit->subject ? commit->subject : "");
    buffer *cell = table_add_cell(row, ROLE_WORDS, "subject");
    const bool fits = text_width(clean) <= width;
    for (const char *next = clean; *next;) {
        uint32_t character = 0;
        const size_t length = text_next_character(next, &character);
        buffer_add(cell, next, length);
        next += length;
        if (!fits && text_width(cell->data) >= width) {
            buffer_cut(cell, cell->length - length);
            buffer_text(cell, "…");
            break;
        }
    }
}

static void add_ratio(table_row *row, const char *title, interval ratio) {
    buffer *estimate = table_add_cell(row, ROLE_NUMBER, title);
    if (interval_exists(ratio)) {
        buffer_format(estimate, ratio.estimate < 10 ? "%.3f" : "%.0f", ratio.estimate);
    }
}

static void add_spread(table_row *row, interval ratio) {
    buffer *spread = table_add_cell(row, ROLE_NUMBER, "within");
    if (ratio.high > 4 * ratio.low) {
        buffer_text(spread, "wide");
    } else if (ratio.high > ratio.low) {
        buffer_text(spread, "±");
        words_percent(spread, sqrt(ratio.high / ratio.low) - 1);
    }
}

/* What is worth a word of a commit: its own trouble, or else its step. */
static const range_reading *event_of(const result_set *result, const range_reading *level) {
    const range_reading *step = range_step_to(&result->range, level);
    if (step && (step->state != READING_OK || step->verdict >= VERDICT_FASTER ||
                 range_step_is_open(step, result->settings.threshold))) {
        return step;
    }
    return level->state != READING_OK || !interval_exists(level->ratio) ? level : NULL;
}

static void fill_level(table_row *row, const result_set *result, const range_reading *level) {
    const result_entry *entry = range_entry_of(result, level);
    const range_reading *event = event_of(result, level);
    buffer *time = table_add_cell(row, ROLE_TIME, "time");
    if (entry) {
        words_entry_time(time, entry);
    }
    add_ratio(row, "ratio", range_level_of(level));
    add_spread(row, range_level_of(level));
    buffer *words = table_add_cell(row, ROLE_VERDICT, "step");
    if (event) {
        words_reading(words, event);
        row->tint = words_reading_tint(event);
        buffer_text(&row->note, event != level && event->note ? event->note : "");
    }
}

static void fill_comparison(table_row *row, const range_reading *reading) {
    buffer_format(table_add_cell(row, ROLE_WORDS, "against"), "%.7s", reading->old_commit);
    add_ratio(row, "ratio", reading->ratio);
    add_spread(row, reading->ratio);
    words_reading(table_add_cell(row, ROLE_VERDICT, "verdict"), reading);
    row->tint = words_reading_tint(reading);
}

/* Of a run of commits that do not build, only the first says why. Failures have their own part of
 * the report. */
static bool needs_note(const range_section *section, const range_reading *reading) {
    const size_t row = section->table.row_count - 1;
    return reading->note && !reading_failed(reading->state) && !interval_exists(reading->ratio) &&
           !(row && section->readings[row - 1]->state == reading->state &&
             !interval_exists(section->readings[row - 1]->ratio));
}

static void add_row(range_section *section, const result_set *result, const range_reading *reading,
                    bool narrow) {
    size_t count = section->table.row_count;
    *APPEND(section->readings, count) = reading;
    const range_commit *commit = range_find_commit(&result->range, reading->new_commit);
    table_row *row = table_add_row(&section->table, TINT_NONE);
    buffer_format(table_add_cell(row, ROLE_NAME, "commit"), "%.7s", reading->new_commit);
    if (reading->purpose == READING_LEVEL) {
        fill_level(row, result, reading);
    } else {
        fill_comparison(row, reading);
    }
    add_subject(row, commit, narrow ? NARROW_SUBJECT : WIDE_SUBJECT);
    table_add_text(row, ROLE_DETAIL, "date", commit ? commit->date : NULL);
    if (needs_note(section, reading)) {
        buffer_text(&row->note, reading->note);
    }
}

static range_section *section_of(const range_sections *self, const range_reading *reading) {
    AUTO(buffer) title = {0};
    words_series(&title, reading);
    return FIND(section, self->items, self->count, text_same(section->title, title.data));
}

/* A bisection has a table for each series that it searched. */
range_sections range_sections_of(const result_set *result, bool narrow) {
    const result_range *range = &result->range;
    const bool is_history = range_is_history(result);
    range_sections all = {0};
    for (EACH(reading, range->readings, range->reading_count)) {
        if (reading->purpose == (is_history ? READING_LEVEL : READING_SEARCH) &&
            !section_of(&all, reading)) {
            buffer title = {0};
            words_series(&title, reading);
            APPEND(all.items, all.count)->title = buffer_take(&title);
        }
    }
    for (EACH(reading, range->readings, range->reading_count)) {
        range_section *section = section_of(&all, reading);
        if (section && (reading->purpose == READING_LEVEL) == is_history) {
            add_row(section, result, reading, narrow);
        }
    }
    return all;
}

void range_sections_free(range_sections *self) {
    for (EACH(section, self->items, self->count)) {
        free(section->title);
        free(section->readings);
        table_free(&section->table);
    }
    free(self->items);
}

void words_range_legend(buffer *out, const result_set *result) {
    const result_range *range = &result->range;
    if (range_is_history(result) && range->reading_count) {
        buffer_format(out,
                      "Each ratio comes from a comparison with the first commit that has a time, "
                      "so the machine's drift cancels. A step is the verdict against the commit "
                      "before, at a threshold of %g%%.",
                      100 * result->settings.threshold);
        if (range->commit_count < range->total) {
            buffer_format(out, " These are %zu of %ju commits; sbench bisect narrows a step down.",
                          range->commit_count, (uintmax_t)range->total);
        }
    } else if (FIND(one, range->readings, range->reading_count, one->purpose == READING_SEARCH)) {
        buffer_format(out,
                      "The search among %ju commits, in its order. A commit appears again where "
                      "its budget was doubled.",
                      (uintmax_t)range->total);
    }
}
