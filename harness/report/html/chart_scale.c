#include "report/html/chart_scale.h"

/* Values are clamped to this range, which keeps the loops below short. */
#define SMALLEST 1e-9
#define LARGEST 1e15

#define MARGIN 0.06         /* of the span, on each side */
#define WIDEST_INTERVAL 3.0 /* how far an interval may stretch the scale beyond its estimate */
#define EVEN_SPAN 4.0       /* below this factor, ticks are evenly spaced numbers */

void chart_include(chart_scale *self, double value) {
    if (chart_can_place(value)) {
        value = fmin(fmax(value, SMALLEST), LARGEST);
        self->low = self->low > 0 ? fmin(self->low, value) : value;
        self->high = fmax(self->high, value);
    }
}

void chart_include_interval(chart_scale *self, interval value) {
    if (chart_can_place(value.estimate)) {
        chart_include(self, value.estimate);
        chart_include(self,
                      fmax(fmin(value.low, value.estimate), value.estimate / WIDEST_INTERVAL));
        chart_include(self,
                      fmin(fmax(value.high, value.estimate), value.estimate * WIDEST_INTERVAL));
    }
}

double chart_at(const chart_scale *self, double value) {
    const double share = log(value / self->low) / log(self->high / self->low);
    return share > 0 ? 100 * fmin(share, 1) : 0;
}

/* Returns false if the tick would stand too close to the one before. */
static bool add_tick(chart_scale *self, double value, double gap) {
    if (value < self->low || value > self->high) {
        return true;
    }
    const size_t count = self->tick_count;
    if (count == CHART_MOST_TICKS ||
        (count && chart_at(self, value) - chart_at(self, self->ticks[count - 1]) < gap)) {
        return false;
    }
    self->ticks[self->tick_count++] = value;
    return true;
}

static bool try_even_ticks(chart_scale *self, double step, double gap) {
    self->tick_count = 0;
    const double first = ceil(self->low / step);
    bool fits = true;
    for (int i = 0; fits && i <= CHART_MOST_TICKS; i++) {
        fits = add_tick(self, (first + i) * step, gap);
    }
    return fits && self->tick_count > 1;
}

/* Ticks at these multiples of a power of ten, every so many decades. */
typedef struct log_ticks {
    int decades;
    double multiples[4]; /* ends with 0 */
} log_ticks;

static bool try_log_ticks(chart_scale *self, const log_ticks *steps, double gap) {
    self->tick_count = 0;
    bool fits = true;
    for (int power = -12; power <= 18; power += steps->decades) {
        for (const double *multiple = steps->multiples; fits && *multiple > 0; multiple++) {
            fits = add_tick(self, *multiple * pow(10, power), gap);
        }
    }
    return fits;
}

static void pick_ticks(chart_scale *self, double gap) {
    static const double steps[] = {1, 2, 5, 10, 20, 50};
    static const log_ticks choices[] = {
        {1, {1, 2, 5}}, {1, {1, 3}}, {1, {1}}, {2, {1}}, {3, {1}}, {6, {1}},
    };
    const double unit = pow(10, floor(log10(self->high - self->low)) - 1);
    for (size_t i = 0; self->high < EVEN_SPAN * self->low && i < COUNT_OF(steps); i++) {
        if (try_even_ticks(self, steps[i] * unit, gap)) {
            return;
        }
    }
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        if (try_log_ticks(self, &choices[i], gap)) {
            return;
        }
    }
}

void chart_finish(chart_scale *self, double least_span, double gap) {
    if (self->low == 0) {
        *self = (chart_scale){.low = 1, .high = least_span};
        return;
    }
    const double span = self->high / self->low;
    const double wanted = fmax(span, least_span);
    const double stretch = sqrt(wanted / span) * pow(wanted, MARGIN);
    self->low /= stretch;
    self->high *= stretch;
    pick_ticks(self, gap);
}

void chart_grid(buffer *out, const chart_scale *self) {
    for (size_t i = 0; i < self->tick_count; i++) {
        const double x = chart_at(self, self->ticks[i]);
        buffer_format(out, "<line class=\"grid\" x1=\"%.1f%%\" x2=\"%.1f%%\" y2=\"100%%\"/>", x, x);
    }
}

void chart_labels(buffer *out, const chart_scale *self, void (*words)(buffer *, double), int y) {
    for (size_t i = 0; i < self->tick_count; i++) {
        buffer_format(out, "<text class=\"tick\" x=\"%.1f%%\" y=\"%d\">",
                      chart_at(self, self->ticks[i]), y);
        words(out, self->ticks[i]);
        buffer_text(out, "</text>");
    }
}

void chart_round_time(buffer *out, double ns) {
    static const char *const units[] = {"ns", "µs", "ms", "s"};
    size_t unit = 0;
    for (; unit + 1 < COUNT_OF(units) && ns >= 999.5; unit++) {
        ns /= 1000;
    }
    buffer_format(out, "%.4g %s", ns, units[unit]);
}

void chart_round_ratio(buffer *out, double ratio) {
    buffer_format(out, "%.5g×", ratio);
}
