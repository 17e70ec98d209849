/* JUnit XML: a case for each result and each verdict, failing where the exit code does. Details are
 * in an element's text, which is where GitLab reads them. */
#include "report/escape.h"
#include "report/export/export.h"
#include "report/export/series.h"
#include "report/words.h"
#include "report/words_comparison.h"

typedef enum ending { PASSED, FAILED, BROKE, SKIPPED, ENDINGS } ending;

typedef struct suite {
    const char *name;
    buffer cases;
    strings names;
    size_t counts[ENDINGS];
    double seconds;
} suite;

/* Adds a line to escaped details, and empties it. */
static void add_line(buffer *details, buffer *line) {
    if (line->length) {
        escape_xml(details, line->data);
        buffer_char(details, '\n');
        buffer_cut(line, 0);
    }
}

static void add_case(suite *self, const char *name, double seconds, ending end, const char *message,
                     const char *details) {
    static const char *const tags[] = {"system-out", "failure", "error", "skipped"};
    buffer *out = &self->cases;
    series_claim(&self->names, name);
    self->counts[end]++;
    self->seconds += seconds;
    buffer_format(out, "    <testcase classname=\"sbench.%s\" name=\"", self->name);
    escape_xml(out, self->names.items[self->names.count - 1]);
    buffer_format(out, "\" time=\"%.3f\">\n      <%s", seconds, tags[end]);
    if (end != PASSED) {
        buffer_text(out, " message=\"");
        escape_xml(out, message);
        buffer_char(out, '"');
    }
    buffer_format(out, ">%s</%s>\n    </testcase>\n", details, tags[end]);
}

static void add_entry(suite *self, const result_entry *entry, const char *name) {
    static const ending endings[] = {PASSED, SKIPPED, PASSED, BROKE, FAILED};
    buffer details = {0};
    buffer line = {0};
    words_entry_time(&line, entry);
    buffer_text(&line, !line.length       ? ""
                       : entry->timed_out ? " each (a lower bound); "
                                          : " each; ");
    words_entry_answers(&line, entry);
    add_line(&details, &line);
    words_entry_remarks(&line, entry);
    add_line(&details, &line);
    const result_failure *worst = result_first_failure(entry, entry->status);
    const bool unverified = result_entry_unverified(entry);
    const char *message = unverified    ? "some answers could not be verified"
                          : worst       ? worst->reason
                          : entry->note ? entry->note
                                        : result_status_name(entry->status);
    for (size_t at = 0; at < entry->failure_count; at++) {
        const result_failure *failure = &entry->failures[at];
        words_failure_title(&line, entry, failure);
        buffer_format(&line, ": %s", failure->reason);
        add_line(&details, &line);
        buffer_text(&line, failure->puzzle ? failure->puzzle : "");
        add_line(&details, &line);
        buffer_text(&line, failure->replay ? failure->replay : "");
        add_line(&details, &line);
    }
    add_case(self, name, (double)entry->measured_ns / 1e9,
             unverified ? SKIPPED : endings[entry->status], message, buffer_string(&details));
    buffer_free(&line);
    buffer_free(&details);
}

static void add_change(suite *self, const change *one) {
    static const ending endings[] = {SKIPPED, PASSED, PASSED, FAILED};
    buffer details = {0};
    buffer line = {0};
    for (const change_column *cell = change_columns; cell->title; cell++) {
        buffer_format(&line, "%s: ", cell->title);
        cell->write(&line, one);
        add_line(&details, &line);
    }
    change_remarks(&line, one);
    add_line(&details, &line);
    for (size_t i = 0; i < one->comparison->slower_puzzle_count; i++) {
        const result_slower_puzzle *puzzle = &one->comparison->slower_puzzles[i];
        change_slower_puzzle(&line, puzzle);
        buffer_format(&line, ": %s", puzzle->replay ? puzzle->replay : puzzle->puzzle);
        add_line(&details, &line);
    }
    buffer name = {0};
    change_pair(&name, one);
    buffer_char(&name, '/');
    change_place(&name, one);
    change_verdict(&line, one);
    add_case(self, name.data, 0, endings[one->comparison->verdict], line.data, details.data);
    buffer_free(&name);
    buffer_free(&line);
    buffer_free(&details);
}

static void add_tally(buffer *out, const size_t *counts, double seconds) {
    buffer_format(out,
                  " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\" time=\"%.3f\">\n",
                  counts[PASSED] + counts[FAILED] + counts[BROKE] + counts[SKIPPED], counts[FAILED],
                  counts[BROKE], counts[SKIPPED], seconds);
}

static void write_suites(suite *suites, size_t count, buffer *out) {
    size_t totals[ENDINGS] = {0};
    for (size_t i = 0; i < count * ENDINGS; i++) {
        totals[i % ENDINGS] += suites[i / ENDINGS].counts[i % ENDINGS];
    }
    buffer_text(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"sbench\"");
    add_tally(out, totals, suites->seconds);
    for (suite *one = suites; one < suites + count; one++) {
        if (one->cases.length) {
            buffer_format(out, "  <testsuite name=\"%s\"", one->name);
            add_tally(out, one->counts, one->seconds);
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
    const result_set *result = input->results;
    suite suites[] = {{.name = "answers"}, {.name = "speed"}};
    strings names = series_names(result);
    for (size_t i = 0; i < result->entry_count; i++) {
        add_entry(&suites[0], &result->entries[i], names.items[i]);
    }
    strings_free(&names);
    if (result->interrupted) {
        add_case(&suites[0], "the whole run", 0, BROKE, unfinished, unfinished);
    }
    for (size_t i = 0; i < result->comparison_count; i++) {
        const change one = change_at(result, i);
        add_change(&suites[1], &one);
    }
    for (size_t i = 0; i < result->vanished.count; i++) {
        add_case(&suites[1], result->vanished.items[i], 0, FAILED, vanished, vanished);
    }
    write_suites(suites, COUNT_OF(suites), out);
}
