/* A pull-request comment or a job summary: the verdict, what failed, what changed, then rankings.
 */
#include "base/text.h"
#include "report/columns.h"
#include "report/escape.h"
#include "report/headline.h"
#include "report/text/text.h"
#include "report/words.h"
#include "report/words_comparison.h"
#include "result/ranking.h"

#include <string.h>

/* GitHub refuses a comment of more than 65,536 characters. */
enum { MOST_BYTES = 60000, MOST_PUZZLES = 3 };

/* Blocks are written to `block`, and join the page whole if there is room. */
typedef struct page {
    buffer *out;
    size_t start;
    buffer block;
    buffer words; /* text on its way to being escaped */
    bool cut;
} page;

static void put_words(page *self, const char *before, const char *after) {
    buffer_text(&self->block, before);
    escape_markdown(&self->block, buffer_string(&self->words));
    buffer_text(&self->block, after);
    buffer_cut(&self->words, 0);
}

static void put_text(page *self, const char *before, const char *text, const char *after) {
    buffer_text(&self->words, text);
    put_words(self, before, after);
}

/* Indented and not fenced, so that nothing in the text can end it. */
static void put_code(page *self, const char *text) {
    char *clean = text_clean(text);
    buffer_format(&self->block, "\n    %s\n", clean);
    free(clean);
}

static void end_block(page *self) {
    if (self->out->length - self->start + self->block.length <= MOST_BYTES) {
        buffer_text(self->out, buffer_string(&self->block));
    } else {
        self->cut = true;
    }
    buffer_cut(&self->block, 0);
}

static void put_failures(page *self, const result_set *result, entry_status kind) {
    for (size_t i = 0; i < result->entry_count; i++) {
        const result_entry *entry = &result->entries[i];
        const result_failure *failure = result_first_failure(entry, kind);
        if (!failure) {
            continue;
        }
        words_failure_title(&self->words, entry, failure);
        put_words(self, "\n**", "**: ");
        put_text(self, "", failure->reason, "\n");
        if (failure->puzzle && !(failure->replay && strstr(failure->replay, failure->puzzle))) {
            put_code(self, failure->puzzle);
        }
        if (failure->replay) {
            put_code(self, failure->replay);
        }
        end_block(self);
    }
}

static void put_change_table(page *self, const result_set *result) {
    buffer rule = {0};
    buffer_text(&self->block, "\n| strategy | dataset |");
    for (const change_column *cell = change_columns; cell->title; cell++) {
        buffer_format(&self->block, " %s |", cell->title);
        buffer_text(&rule, cell->numeric ? " --: |" : " :-- |");
    }
    buffer_format(&self->block, "\n| :-- | :-- |%s\n", buffer_string(&rule));
    buffer_free(&rule);
    for (int verdict = VERDICT_SLOWER; verdict >= 0; verdict--) {
        for (size_t i = 0; i < result->comparison_count; i++) {
            if ((int)result->comparisons[i].verdict != verdict) {
                continue;
            }
            const change one = change_at(result, i);
            const bool bad = verdict == VERDICT_SLOWER || change_failed(&one);
            change_pair(&self->words, &one);
            put_words(self, "| ", " |");
            change_place(&self->words, &one);
            put_words(self, " ", " |");
            for (const change_column *cell = change_columns; cell->title; cell++) {
                const bool bold = bad && cell->write == change_verdict;
                cell->write(&self->words, &one);
                put_words(self, bold ? " **" : " ", bold ? "** |" : " |");
            }
            buffer_char(&self->block, '\n');
            end_block(self);
        }
    }
}

static void put_change_remarks(page *self, const change *one) {
    const size_t puzzles = LESSER(one->comparison->slower_puzzle_count, MOST_PUZZLES);
    buffer remarks = {0};
    change_remarks(&remarks, one);
    if (remarks.length || puzzles) {
        buffer_format(&self->words, "%s on ", one->comparison->new_label);
        change_place(&self->words, one);
        put_words(self, "\n", ": ");
        put_text(self, "", buffer_string(&remarks), "\n");
    }
    buffer_free(&remarks);
    buffer_text(&self->block,
                puzzles ? "\n<details><summary>The puzzles that got slower by most</summary>\n"
                        : "");
    for (size_t i = 0; i < puzzles; i++) {
        const result_slower_puzzle *puzzle = &one->comparison->slower_puzzles[i];
        change_slower_puzzle(&self->words, puzzle);
        put_words(self, "\n", "\n");
        put_code(self, puzzle->replay ? puzzle->replay : puzzle->puzzle);
    }
    buffer_text(&self->block, puzzles ? "\n</details>\n" : "");
    end_block(self);
}

static void put_table(page *self, const ranking *order, const char *title, const column *columns) {
    const bool ranked = columns == columns_for(KIND_SOLVER);
    buffer rule = {0};
    buffer_format(&self->block, "\n|%s %s |", ranked ? " # |" : "", title);
    for (const column *cell = columns; cell->title; cell++) {
        buffer_format(&self->block, " %s |", cell->title);
        buffer_text(&rule, cell->numeric ? " --: |" : " :-- |");
    }
    buffer_format(&self->block, "\n|%s :-- |%s\n", ranked ? " --: |" : "", buffer_string(&rule));
    buffer_free(&rule);
    for (const placing *place = order->places; place < order->places + order->count; place++) {
        if (ranked) {
            buffer_format(&self->block, "| %.0zu ", place->rank);
        }
        put_text(self, "| ", place->entry->strategy, " |");
        for (const column *cell = columns; cell->title; cell++) {
            cell->write(&self->words, place->entry);
            put_words(self, " ", " |");
        }
        buffer_char(&self->block, '\n');
    }
}

static void put_group(page *self, const result_set *result, const result_dataset *set) {
    const ranking order = ranking_of(result, set ? set->label : NULL);
    if (!order.count) {
        return;
    }
    buffer_text(&self->words, set ? set->label : "Generators");
    if (set) {
        buffer_text(&self->words, ": ");
        words_dataset(&self->words, set);
    }
    put_words(self, "\n### ", "\n");
    put_table(self, &order, set ? "solver" : "generator",
              columns_for(set ? KIND_SOLVER : KIND_GENERATOR));
    if (set && result->settings.batch == 1) {
        put_table(self, &order, "latency", latency_columns);
    }
    const char *bullet = "\n- ";
    for (size_t i = 0; i < order.count; i++) {
        buffer remarks = {0};
        words_entry_remarks(&remarks, order.places[i].entry);
        if (remarks.length) {
            put_text(self, bullet, order.places[i].entry->strategy, ": ");
            put_text(self, "", remarks.data, "\n");
            bullet = "- ";
        }
        buffer_free(&remarks);
    }
    free(order.places);
    end_block(self);
}

static void put_result(const result_set *result, buffer *out) {
    static const char *const marks[] = {"✅ **", "⚠️ **", "❌ **"};
    page self = {.out = out, .start = out->length};
    put_words(&self, marks[headline_write(&self.words, result)], "**\n");
    end_block(&self);
    put_failures(&self, result, STATUS_WRONG);
    put_failures(&self, result, STATUS_CRASHED);
    if (result->comparison_count) {
        put_change_table(&self, result);
    }
    for (size_t i = 0; i < result->comparison_count; i++) {
        const change one = change_at(result, i);
        put_change_remarks(&self, &one);
    }
    for (size_t i = 0; i < result->dataset_count; i++) {
        put_group(&self, result, &result->datasets[i]);
    }
    put_group(&self, result, NULL);
    put_failures(&self, result, STATUS_TIMEOUT);

    buffer_text(
        &self.block,
        self.cut ? "\nSome of this report is left out, to fit a comment; report.html has it all.\n"
                 : "");
    if (result->comparison_count) {
        change_legend(&self.words, result);
        buffer_char(&self.words, ' ');
    }
    words_legend(&self.words, result);
    words_origin(&self.words, result);
    put_words(&self, "\n<sub>", "</sub>\n");
    buffer_text(out, self.block.data);
    buffer_free(&self.block);
    buffer_free(&self.words);
}

void report_markdown(const report_input *input, buffer *out) {
    for (size_t i = input->count; i-- > 0;) { /* the latest verdict first */
        put_result(&input->results[i], out);
        buffer_text(out, i ? "\n---\n\n" : "");
    }
}
