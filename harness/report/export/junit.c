/* JUnit XML: a case for each result and each verdict, failing where the exit code does. Details are
 * in an element's text, which is where GitLab reads them. */
#include "report/comparison_table.h"
#include "report/crash_details.h"
#include "report/escape.h"
#include "report/export/export.h"
#include "report/words.h"
#include "result/passing.h"

typedef enum case_result { PASSED, FAILED, ERRORED, SKIPPED, CASE_RESULTS } case_result;

typedef struct suite {
    const char *name;
    buffer cases;
    strings names;
    size_t counts[CASE_RESULTS];
    double seconds;
} suite;

/* A case's details are a row whose cells are lines. This adds a line without a title. */
static buffer *add_line(table_row *details) {
    return table_add_cell(details, ROLE_WORDS, NULL);
}

static void write_details(buffer *out, const table_row *details) {
    for (EACH(cell, details->cells, details->cell_count)) {
        if (cell->role != ROLE_NAME && cell->role != ROLE_DETAIL &&
            (cell->title || cell->text.length)) {
            buffer_format(out, "%s%s", cell->title ? cell->title : "", cell->title ? ": " : "");
            escape_xml(out, buffer_string(&cell->text));
            buffer_char(out, '\n');
        }
    }
}

/* A case without details has its message for them. */
static void add_case(suite *self, const char *name, double seconds, case_result ended,
                     const char *message, const table_row *details) {
    static const char *const tags[] = {"system-out", "failure", "error", "skipped"};
    buffer *out = &self->cases;
    export_add_unique(&self->names, name);
    self->counts[ended]++;
    self->seconds += seconds;
    buffer_format(out, "    <testcase classname=\"sbench.%s\" name=\"", self->name);
    escape_xml(out, self->names.items[self->names.count - 1]);
    buffer_format(out, "\" time=\"%.3f\">\n      <%s", seconds, tags[ended]);
    if (ended != PASSED) {
        buffer_text(out, " message=\"");
        escape_xml(out, message);
        buffer_char(out, '"');
    }
    buffer_char(out, '>');
    if (details) {
        write_details(out, details);
    } else {
        escape_xml(out, message);
    }
    buffer_format(out, "</%s>\n    </testcase>\n", tags[ended]);
}

static void add_entry(suite *self, const result_set *result, const result_entry *entry,
                      const char *name) {
    static const case_result by_status[] = {PASSED, SKIPPED, PASSED, ERRORED, FAILED};
    AUTO(table_row) details = {0};
    buffer *line = add_line(&details);
    words_entry_time(line, entry);
    if (line->length) {
        buffer_text(line, entry->timed_out ? " each (a lower bound); " : " each; ");
    }
    words_entry_answers(line, entry);
    words_entry_remarks(add_line(&details), entry);
    for (EACH(failure, entry->failures, entry->failure_count)) {
        line = add_line(&details);
        words_failure_title(line, entry, failure);
        buffer_format(line, ": %s", failure->reason);
        AUTO(strings) crash = crash_details_lines(failure);
        for (EACH(one, crash.items, crash.count)) {
            buffer_text(add_line(&details), *one);
        }
        table_add_text(&details, ROLE_WORDS, NULL, failure->puzzle);
        table_add_text(&details, ROLE_WORDS, NULL, failure->replay);
    }
    const double seconds = (double)entry->measured_ns / 1e9;
    const result_failure *worst = result_first_failure(entry, entry->status);
    const char *remark = entry->note ? entry->note : result_status_name(entry->status);
    if (result_entry_unverified(entry)) {
        add_case(self, name, seconds, SKIPPED, "some answers could not be verified", &details);
    } else if (result_entry_failed(entry) && !passing_entry_fails(result, entry)) {
        add_case(self, name, seconds, SKIPPED, "the old version failed, which passes the gate",
                 &details);
    } else {
        add_case(self, name, seconds, by_status[entry->status], worst ? worst->reason : remark,
                 &details);
    }
}

static void add_comparison(suite *self, const result_set *result, const result_comparison *one) {
    static const case_result by_verdict[] = {SKIPPED, PASSED, PASSED, FAILED};
    AUTO(table_row) details = {0};
    comparison_fill_row(&details, result, one);
    buffer_text(add_line(&details), buffer_string(&details.note));
    for (EACH(puzzle, one->slower_puzzles, one->slower_puzzle_count)) {
        buffer *line = add_line(&details);
        words_slower_puzzle(line, puzzle);
        buffer_format(line, ": %s", puzzle->replay ? puzzle->replay : puzzle->puzzle);
    }
    AUTO(buffer) name = {0};
    AUTO(buffer) verdict = {0};
    words_versions(&name, result, one);
    buffer_format(&name, "/%s", words_comparison_dataset(one));
    words_verdict(&verdict, result, one);
    const strict_cause cause = result->strict ? passing_strict_cause(result, one) : STRICT_FINE;
    if (cause) {
        buffer_format(&verdict, "; fails --strict: %s", passing_cause_name(cause));
    }
    add_case(self, name.data, 0, cause ? FAILED : by_verdict[one->verdict], verdict.data, &details);
}

/* They are a case that passes, since CI services show nothing that lies outside a case. */
static void add_warnings(suite *self, const strings *warnings) {
    AUTO(table_row) details = {0};
    for (EACH(sentence, warnings->items, warnings->count)) {
        buffer_text(add_line(&details), *sentence);
    }
    add_case(self, "warnings", 0, PASSED, NULL, &details);
}

static void add_totals(buffer *out, const size_t *counts, double seconds) {
    buffer_format(out,
                  " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\" time=\"%.3f\">\n",
                  counts[PASSED] + counts[FAILED] + counts[ERRORED] + counts[SKIPPED],
                  counts[FAILED], counts[ERRORED], counts[SKIPPED], seconds);
}

static void write_suites(suite *suites, size_t count, buffer *out) {
    size_t totals[CASE_RESULTS] = {0};
    for (size_t i = 0; i < count * CASE_RESULTS; i++) {
        totals[i % CASE_RESULTS] += suites[i / CASE_RESULTS].counts[i % CASE_RESULTS];
    }
    buffer_text(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"sbench\"");
    add_totals(out, totals, suites->seconds);
    for (suite *one = suites; one < suites + count; one++) {
        if (one->cases.length) {
            buffer_format(out, "  <testsuite name=\"%s\"", one->name);
            add_totals(out, one->counts, one->seconds);
            buffer_format(out, "%s  </testsuite>\n", one->cases.data);
        }
        buffer_free(&one->cases);
        strings_free(&one->names);
    }
    buffer_text(out, "</testsuites>\n");
}

void report_junit(const report_input *input, buffer *out) {
    static const char vanished[] = "it is in the baseline, and has vanished";
    static const char unfinished[] = "the run was interrupted, so results are missing";
    static const char shared[] = "it has no isolated old version; the warnings say why";
    const result_set *result = input->results;
    suite suites[] = {{.name = "answers"}, {.name = "speed"}, {.name = "warnings"}};
    AUTO(strings) names = export_entry_names(result);
    for (size_t i = 0; i < result->entry_count; i++) {
        add_entry(&suites[0], result, &result->entries[i], names.items[i]);
    }
    if (result->interrupted) {
        add_case(&suites[0], "the whole run", 0, ERRORED, unfinished, NULL);
    }
    for (size_t i = 0; i < result->comparison_count; i++) {
        add_comparison(&suites[1], result, &result->comparisons[i]);
    }
    for (size_t i = 0; i < result->vanished.count; i++) {
        add_case(&suites[1], result->vanished.items[i], 0, FAILED, vanished, NULL);
    }
    for (EACH(label, result->not_isolated.items, result->not_isolated.count)) {
        AUTO_FREE char *name = mem_format("%s/isolation", *label);
        add_case(&suites[1], name, 0, result->strict ? FAILED : SKIPPED, shared, NULL);
    }
    if (result->warnings.count) {
        add_warnings(&suites[2], &result->warnings);
    }
    write_suites(suites, COUNT_OF(suites), out);
}
