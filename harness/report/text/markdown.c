/* A pull-request comment or a job summary: the headline, warnings, failures, comparisons, then
 * rankings. */
#include "base/text.h"
#include "report/comparison_table.h"
#include "report/escape.h"
#include "report/headline.h"
#include "report/overview.h"
#include "report/profile_table.h"
#include "report/range_table.h"
#include "report/ranking_table.h"
#include "report/sweep_words.h"
#include "report/text/crash.h"
#include "report/text/text.h"
#include "report/words.h"

/* GitHub refuses a comment of more than 65,536 characters. */
enum { MOST_BYTES = 60000 };

/* Markdown is written to `block`. A finished block joins the page whole, or is cut if the page is
 * full. */
typedef struct page {
    buffer *out;
    size_t start;
    buffer block;
    buffer words; /* text that put_words will escape */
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

/* The code block is indented and not fenced, so that nothing in the text can end it. */
static void put_code(page *self, const char *text) {
    AUTO_FREE char *clean = text_clean(text);
    buffer_format(&self->block, "\n    %s\n", clean);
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
    for (EACH(entry, result->entries, result->entry_count)) {
        const result_failure *failure = result_first_failure(entry, kind);
        if (!failure) {
            continue;
        }
        words_failure_title(&self->words, entry, failure);
        put_words(self, "\n**", "**: ");
        put_text(self, "", failure->reason, "\n");
        crash_print_markdown(failure, &self->block);
        if (words_failure_puzzle(failure)) {
            put_code(self, failure->puzzle);
        }
        if (failure->replay) {
            put_code(self, failure->replay);
        }
        end_block(self);
    }
}

static void put_titles(page *self, const table_row *row) {
    AUTO(buffer) rule = {0};
    buffer_char(&self->block, '\n');
    for (EACH(cell, row->cells, row->cell_count)) {
        if (cell->role != ROLE_DETAIL) {
            buffer_format(&self->block, "| %s ", cell->title);
            buffer_text(&rule, table_aligns_right(cell->role) ? "| --: " : "| :-- ");
        }
    }
    buffer_format(&self->block, "|\n%s|\n", buffer_string(&rule));
}

static void put_row(page *self, const table *rows, size_t index) {
    const table_row *row = &rows->rows[index];
    if (index == 0) {
        put_titles(self, row);
    }
    for (EACH(cell, row->cells, row->cell_count)) {
        const bool bold = cell->role == ROLE_VERDICT && row->tint == TINT_BAD;
        if (cell->role != ROLE_DETAIL) {
            put_text(self, bold ? "| **" : "| ", buffer_string(&cell->text), bold ? "** " : " ");
        }
    }
    buffer_text(&self->block, "|\n");
}

static void put_notes(page *self, const table *rows) {
    for (size_t i = 0, notes = 0; i < rows->row_count; i++) {
        if (rows->rows[i].note.length) {
            put_text(self, notes++ ? "- " : "\n- ", table_row_name(&rows->rows[i]), ": ");
            put_text(self, "", rows->rows[i].note.data, "\n");
        }
    }
}

static void put_table(page *self, const table *rows) {
    for (size_t i = 0; i < rows->row_count; i++) {
        put_row(self, rows, i);
    }
    put_notes(self, rows);
}

static void put_comparison_note(page *self, const table_row *row, const result_comparison *one) {
    const size_t puzzles = LESSER(one->slower_puzzle_count, TEXT_MOST_SLOWER_PUZZLES);
    if (row->note.length || puzzles) {
        buffer_format(&self->words, "%s on %s", one->new_label, words_comparison_dataset(one));
        put_words(self, "\n", ": ");
        put_text(self, "", buffer_string(&row->note), "\n");
    }
    if (puzzles) {
        buffer_text(&self->block,
                    "\n<details><summary>The puzzles that got slower by most</summary>\n");
        for (EACH(puzzle, one->slower_puzzles, puzzles)) {
            words_slower_puzzle(&self->words, puzzle);
            put_words(self, "\n", "\n");
            put_code(self, puzzle->replay ? puzzle->replay : puzzle->puzzle);
        }
        buffer_text(&self->block, "\n</details>\n");
    }
    end_block(self);
}

static void put_changes(page *self, const result_comparison *one) {
    words_changes_title(&self->words, one);
    put_words(self, "\n**", "** (");
    put_text(self, "", one->new_label, ")\n");
    AUTO(table) rows = profile_change_table(one, PROFILE_TEXT_CHANGES);
    put_table(self, &rows);
    if (one->profile_note) {
        put_text(self, "\n", one->profile_note, "\n");
    }
    end_block(self);
}

static void put_profile(page *self, const result_entry *entry) {
    words_profile_title(&self->words, entry);
    put_words(self, "\n### ", "\n");
    words_profile_summary(&self->words, entry);
    put_words(self, "\n", "\n");
    AUTO(table) functions = profile_function_table(entry, PROFILE_TEXT_ROWS);
    AUTO(table) lines = profile_line_table(entry, PROFILE_TEXT_ROWS);
    put_table(self, &functions);
    put_table(self, &lines);
    end_block(self);
}

/* All versions share one table. Each row is a block and the slower ones come first, so a page that
 * is cut keeps those. */
static void put_comparisons(page *self, const result_set *result) {
    AUTO(table) rows = {0};
    AUTO_FREE size_t *row_of = mem_alloc(result->comparison_count, sizeof *row_of);
    for (int verdict = VERDICT_SLOWER; verdict >= 0; verdict--) {
        for (size_t i = 0; i < result->comparison_count; i++) {
            const result_comparison *one = &result->comparisons[i];
            if ((int)one->verdict == verdict) {
                row_of[i] = rows.row_count;
                table_row *row = table_add_row(&rows, TINT_NONE);
                words_versions(table_add_cell(row, ROLE_NAME, "strategy"), result, one);
                comparison_fill_row(row, result, one);
                put_row(self, &rows, row_of[i]);
                end_block(self);
            }
        }
    }
    for (size_t i = 0; i < rows.row_count; i++) {
        put_comparison_note(self, &rows.rows[row_of[i]], &result->comparisons[i]);
        if (comparison_is_explained(&result->comparisons[i])) {
            put_changes(self, &result->comparisons[i]);
        }
    }
}

static void put_ranking(page *self, const result_set *result, const ranking *order) {
    buffer_text(&self->words, order->label ? order->label : "Generators");
    if (order->set) {
        buffer_text(&self->words, ": ");
        words_dataset(&self->words, order->set);
    }
    put_words(self, "\n### ", "\n");
    const bool shows_latency = order->label && result->settings.batch == 1;
    AUTO(table) rows = ranking_table(order);
    AUTO(table) latency = shows_latency ? ranking_latency_table(order, "latency") : (table){0};
    for (size_t i = 0; i < rows.row_count; i++) {
        put_row(self, &rows, i);
    }
    for (size_t i = 0; i < latency.row_count; i++) {
        put_row(self, &latency, i);
    }
    put_notes(self, &rows);
    AUTO(strings) winners = sweep_winners(order);
    for (EACH(sentence, winners.items, winners.count)) {
        put_text(self, "\n", *sentence, "\n");
    }
    end_block(self);
}

/* Returns whether the time holds for only some of the puzzles. */
static bool put_overview_cell(page *self, const placing *place) {
    if (!place) {
        buffer_text(&self->block, "| ");
        return false;
    }
    const result_entry *entry = place->entry;
    const bool is_partial = interval_exists(entry->ns_per_item) && entry->covered < entry->items;
    words_entry_outcome(&self->words, entry);
    put_words(self, place->rank == 1 ? "| **" : "| ", place->rank == 1 ? "**" : "");
    buffer_text(&self->block, is_partial ? "† " : " ");
    return is_partial;
}

/* It stands by itself, with its own legend, so that it can be pasted into a README. */
static void put_overview(page *self, const result_set *result, const ranking_list *rankings) {
    AUTO(overview) all = overview_of(rankings);
    if (all.column_count < 2) {
        return;
    }
    buffer_text(&self->block, "\n### Time per puzzle\n\n| solver ");
    for (EACH(column, all.columns, all.column_count)) {
        put_text(self, "| ", column->label, " ");
    }
    buffer_text(&self->block, "|\n| :-- ");
    for (size_t i = 0; i < all.column_count; i++) {
        buffer_text(&self->block, "| --: ");
    }
    bool has_partial = false;
    for (EACH(row, all.rows, all.row_count)) {
        put_text(self, "|\n| ", row->first->strategy,
                 row->first->counts_only ? " (counts only) " : " ");
        for (EACH(column, all.columns, all.column_count)) {
            has_partial |= put_overview_cell(self, overview_cell(row, column));
        }
    }
    buffer_text(&self->words, "Bold is the fastest, or within noise of it. ");
    buffer_text(&self->words, has_partial ? "† holds for only some of the puzzles. " : "");
    words_origin(&self->words, result);
    put_words(self, "|\n\n<sub>", "</sub>\n");
    end_block(self);
}

static void put_range(page *self, const result_set *result) {
    AUTO(range_sections) sections = range_sections_of(result, false);
    for (EACH(section, sections.items, sections.count)) {
        const table *rows = &section->table;
        put_text(self, "\n### ", section->title, "\n");
        for (size_t i = 0; i < rows->row_count; i++) {
            put_row(self, rows, i);
            end_block(self);
        }
        put_notes(self, rows);
        end_block(self);
    }
    words_range_legend(&self->words, result);
    if (self->words.length) {
        put_words(self, "\n", "\n");
        end_block(self);
    }
}

static void put_result(const result_set *result, buffer *out) {
    static const char *const marks[] = {"✅ **", "⚠️ **", "❌ **"};
    page self = {.out = out, .start = out->length};
    put_words(&self, marks[headline_write(&self.words, result) - TINT_GOOD], "**\n");
    end_block(&self);
    for (EACH(sentence, result->warnings.items, result->warnings.count)) {
        put_text(&self, "\n> **Warning:** ", *sentence, "\n");
        end_block(&self);
    }
    put_failures(&self, result, STATUS_WRONG);
    put_failures(&self, result, STATUS_CRASHED);
    put_comparisons(&self, result);
    put_range(&self, result);
    AUTO(ranking_list) rankings = ranking_list_of(result);
    put_overview(&self, result, &rankings);
    for (size_t i = 0; i < rankings.count; i++) {
        const ranking *order = &rankings.items[i];
        if (ranking_adds_to_profiles(order)) {
            put_ranking(&self, result, order);
        }
        for (EACH(place, order->places, order->count)) {
            if (place->entry->function_count) {
                put_profile(&self, place->entry);
            }
        }
    }
    put_failures(&self, result, STATUS_TIMEOUT);
    if (self.cut) {
        buffer_text(
            out, "\nSome of this report is left out, to fit a comment; report.html has it all.\n");
    }
    if (result->comparison_count) {
        words_comparison_legend(&self.words, result);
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
    for (size_t i = input->count; i-- > 0;) { /* The latest result comes first. */
        put_result(&input->results[i], out);
        buffer_text(out, i ? "\n---\n\n" : "");
    }
}
