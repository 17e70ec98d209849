#include "report/html/flame.h"

#include "base/text.h"
#include "report/escape.h"
#include "report/profile_table.h"
#include "report/words.h"

/* These bound what a file that was edited can ask for. */
enum { MOST_FRAMES = 4000, MOST_DEPTH = 40 };

enum { SHADES = 4 };

#define LEAST_LABELLED_SHARE 0.02

typedef struct flame {
    const result_frame *frames;
    const result_frame *end;
    const result_comparison *comparison; /* or NULL */
} flame;

/* With the mean of both versions, a function that was removed has a width too. */
static double width_of(const result_frame *frame) {
    return fmax(frame->ns_per_item, 0) + fmax(frame->old_ns, 0);
}

static double named_gain(const flame *self, const result_frame *frame) {
    const result_function_change *named =
        FIND(one, self->comparison->functions, self->comparison->function_count,
             text_same(one->name, frame->name));
    return named ? named->new_ns - named->old_ns : 0;
}

static const result_frame *end_of_callees(const flame *self, const result_frame *frame) {
    const result_frame *end = frame + 1;
    while (end < self->end && end->depth > frame->depth) {
        end++;
    }
    return end;
}

/* The callers of a named function get a lighter shade, so that a narrow one can be found. */
static void add_change_class(buffer *out, const flame *self, const result_frame *frame) {
    const double own = named_gain(self, frame);
    const double gain = frame->ns_per_item - frame->old_ns;
    const size_t callees = (size_t)(end_of_callees(self, frame) - frame) - 1;
    if (own != 0) {
        buffer_text(out, own > 0 ? "slower named" : "faster named");
    } else if (FIND(callee, frame + 1, callees, named_gain(self, callee) * gain > 0)) {
        buffer_text(out, gain > 0 ? "slower" : "faster");
    }
}

static void add_label(buffer *out, const flame *self, const result_frame *frame) {
    AUTO(buffer) figure = {0};
    AUTO(buffer) times = {0};
    buffer_text(out, "<span class=\"");
    if (self->comparison) {
        add_change_class(out, self, frame);
        words_time_change(&figure, frame->ns_per_item - frame->old_ns);
        words_time(&times, frame->old_ns);
        buffer_text(&times, " → ");
    } else {
        size_t shade = 0;
        for (const char *letter = frame->name; *letter; letter++) {
            shade += (unsigned char)*letter;
        }
        buffer_format(out, "heat%zu", shade % SHADES);
        words_percent(&figure, frame->ns_per_item / fmax(self->frames->ns_per_item, 1e-9));
    }
    words_time(&times, frame->ns_per_item);
    buffer_text(out, "\" title=\"");
    escape_xml(out, frame->name);
    buffer_format(out, ": %s (%s)\">", buffer_string(&times), buffer_string(&figure));
    if (width_of(frame) >= LEAST_LABELLED_SHARE * width_of(self->frames)) {
        escape_xml(out, words_short_function(frame->name));
        buffer_format(out, " <i>%s</i>", buffer_string(&figure));
    }
    buffer_text(out, "</span>");
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static void add_frame(buffer *out, const flame *self, const result_frame *frame, double outer_width,
                      int depth) {
    buffer_format(out, "<div style=\"width:%.2f%%\">",
                  fmin(100 * width_of(frame) / outer_width, 100));
    add_label(out, self, frame);
    const result_frame *end = depth < MOST_DEPTH ? end_of_callees(self, frame) : frame;
    for (const result_frame *callee = frame + 1; callee < end;
         callee = end_of_callees(self, callee)) {
        add_frame(out, self, callee, width_of(frame), depth + 1);
    }
    buffer_text(out, "</div>");
}

static void add_flame(buffer *out, const result_frame *frames, size_t count,
                      const result_comparison *comparison, const char *legend) {
    if (count) {
        const flame self = {frames, frames + LESSER(count, MOST_FRAMES), comparison};
        buffer_format(out, "<p class=\"flame-legend\">%s</p>", legend);
        buffer_text(out, "<div class=\"flame\">");
        add_frame(out, &self, frames, width_of(frames), 0);
        buffer_text(out, "</div>");
    }
}

void html_flame(buffer *out, const result_entry *entry) {
    add_flame(out, entry->flame, entry->frame_count, NULL,
              "Each function lies below its caller, and is as wide as its time.");
}

void html_differential_flame(buffer *out, const result_comparison *one) {
    add_flame(out, one->flame, one->frame_count, one,
              "Each function lies below its caller, and is as wide as its time in both versions. "
              "<b class=\"slower\">Slower</b> and <b class=\"faster\">faster</b> ones are "
              "coloured; other changes may be noise. A figure includes the callees, and a colour "
              "does not.");
}
