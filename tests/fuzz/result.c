/* Fuzzes the reader of results and baselines, and every report of what it accepts. */
#include "base/text.h"
#include "fuzz/target.h"
#include "report/formats/formats.h"
#include "result/json.h"
#include "result/load.h"

#include <expat.h>
#include <string.h>

static bool is_json(const buffer *text) {
    json_t *value = json_loadb(buffer_string(text), text->length, JSON_REJECT_DUPLICATES, NULL);
    const bool parsed = value;
    json_decref(value);
    return parsed;
}

static bool is_xml(const buffer *text) {
    XML_Parser parser = XML_ParserCreate(NULL);
    const bool parsed = XML_Parse(parser, buffer_string(text), (int)text->length, true);
    XML_ParserFree(parser);
    return parsed;
}

/* No text of a result may steer a terminal. */
static bool is_plain(const buffer *text) {
    return strcspn(buffer_string(text), "\a\b\x1B") == text->length;
}

static void check_report(const report_format *format, const report_input *input) {
    static const struct {
        const char *name;
        bool (*is_sound)(const buffer *text);
    } syntaxes[] = {{"json", is_json},
                    {"gbench", is_json},
                    {"github", is_json},
                    {"bencher", is_json},
                    {"junit", is_xml}};
    buffer text = {0};
    format->write(input, &text);
    REQUIRE(input->colour || is_plain(&text));
    for (size_t i = 0; i < COUNT_OF(syntaxes); i++) {
        REQUIRE(!text_same(syntaxes[i].name, format->name) || syntaxes[i].is_sound(&text));
    }
    buffer_free(&text);
}

/* What is written reads back into `again`, and is then written the same. */
static void check_round_trip(const record *type, const void *data, void *again) {
    buffer first = {0};
    buffer second = {0};
    errmsg error;
    json_print(record_to_json(type, data), &first);
    REQUIRE(record_parse(type, again, first.data, first.length, &error));
    json_print(record_to_json(type, again), &second);
    REQUIRE(text_same(first.data, second.data));
    buffer_free(&first);
    buffer_free(&second);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    errmsg error;
    result_set results[2] = {{0}};
    if (record_parse(&result_record, &results[0], (const char *)data, size, &error)) {
        check_round_trip(&result_record, &results[0], &results[1]);
        for (const report_format *format = report_formats; format->name; format++) {
            check_report(format, &(report_input){results, 1, false});
            if (format->takes_several) {
                check_report(format, &(report_input){results, 2, true});
            }
        }
    }
    result_baseline baselines[2] = {{0}};
    if (record_parse(&baseline_record, &baselines[0], (const char *)data, size, &error)) {
        check_round_trip(&baseline_record, &baselines[0], &baselines[1]);
    }
    for (size_t i = 0; i < 2; i++) {
        result_free(&results[i]);
        record_free(&baseline_record, &baselines[i]);
    }
    return 0;
}
