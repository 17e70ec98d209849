#include "profile/changes.h"

#include "base/text.h"

#include <string.h>

enum { MOST_NAMED = 12 };

/* A change is named if it exceeds so many standard deviations of its sampling noise. */
#define CLEAR_DEVIATIONS 4.0

/* The verdict shows that something has changed. So less will do for the largest change, if it is
 * most of the whole and the samples are enough to find a change of that size. */
#define LARGEST_DEVIATIONS 1.75
#define WHOLE_DEVIATIONS 2.5

/* The share of the whole change that is typically left to functions that are not named. */
#define USUAL_REST 0.25

#define LEAST_SHARE_OF_CHANGE 0.05

typedef struct change {
    function_time time; /* It is zeroed once it counts with another. */
    buffer note;
    bool is_named;
} change;

typedef struct change_list {
    const timed_profile *versions;
    interval ratio;
    detail level;
    call_tree tree;
    change *items;
    size_t count;
} change_list;

static double own_ns(const change *one, int version) {
    return one->time.times[version].own_ns;
}

static double gain_of(const change *one) {
    return own_ns(one, VERSION_NEW) - own_ns(one, VERSION_OLD);
}

static double whole_gain(const change_list *self) {
    return self->versions[VERSION_OLD].ns_per_item * (self->ratio.estimate - 1);
}

/* A function's share of the samples is binomial. One more sample allows for a count of 0. */
static double noise_of(const change_list *self, const change *one) {
    double variance = 0;
    for (int version = 0; version < VERSIONS; version++) {
        const timed_profile *whole = &self->versions[version];
        const double share = own_ns(one, version) / (whole->ns_per_item - whole->waiting_ns);
        variance += one->time.times[version].variance * fmax(1 - share, 0) +
                    pow(timed_profile_ns_per_weight(whole), 2);
    }
    return sqrt(variance);
}

/* The measured ratio scales every function of the new version, so its error is no change either. */
static bool deserves_name(const change_list *self, const change *one, bool is_largest) {
    const double size = fabs(gain_of(one));
    const double share = gain_of(one) / whole_gain(self);
    const double noise = noise_of(self, one);
    if (is_largest && share > 0.5 && size > LARGEST_DEVIATIONS * noise &&
        fabs(whole_gain(self)) > WHOLE_DEVIATIONS * noise) {
        return true;
    }
    const double doubt = 1 - self->ratio.low / self->ratio.estimate;
    return fabs(share) >= LEAST_SHARE_OF_CHANGE && size > CLEAR_DEVIATIONS * noise &&
           size > doubt * fmin(own_ns(one, VERSION_OLD), own_ns(one, VERSION_NEW));
}

/* Whether only this version has the function, and it is too dear for the other to have missed it.
 */
static bool is_only_in(const change_list *self, const change *one, int version) {
    return one->time.name && *one->time.name != '[' && one->time.times[!version].total_ns == 0 &&
           own_ns(one, version) > CLEAR_DEVIATIONS * noise_of(self, one);
}

static void add_times(change *into, const change *from) {
    for (int version = 0; version < VERSIONS; version++) {
        into->time.times[version].own_ns += from->time.times[version].own_ns;
        into->time.times[version].total_ns += from->time.times[version].total_ns;
        into->time.times[version].variance += from->time.times[version].variance;
    }
}

static change sum_of_named(const change_list *self) {
    change sum = {0};
    for (EACH(one, self->items, self->count)) {
        if (one->is_named) {
            add_times(&sum, one);
        }
    }
    return sum;
}

static void merge(change *into, change *from, const char *words) {
    add_times(into, from);
    buffer_join(&into->note, "; ", words);
    buffer_text(&into->note, from->time.name);
    from->time = (function_time){0};
}

/* The function of the old version whose place a new one has taken: it has the same caller, and the
 * nearest time, within a factor of 2. */
static change *predecessor_of(const change_list *self, const change *newer) {
    change *best = NULL;
    double least = log(2);
    for (EACH(old, self->items, self->count)) {
        const double distance = fabs(log(own_ns(newer, VERSION_NEW) / own_ns(old, VERSION_OLD)));
        if (is_only_in(self, old, VERSION_OLD) && distance < least &&
            text_same(old->time.callers[VERSION_OLD], newer->time.callers[VERSION_NEW])) {
            best = old;
            least = distance;
        }
    }
    return best;
}

/* Callers come before their callees in the list, so the callees of a renamed function follow it. */
static void match_renamed(change_list *self) {
    for (EACH(newer, self->items, self->count)) {
        change *old = is_only_in(self, newer, VERSION_NEW) ? predecessor_of(self, newer) : NULL;
        for (EACH(callee, self->items, old ? self->count : 0)) {
            if (text_same(callee->time.callers[VERSION_OLD], old->time.name)) {
                callee->time.callers[VERSION_OLD] = newer->time.name;
            }
        }
        if (old) {
            merge(newer, old, "in place of ");
        }
    }
}

/* A function of one version counts with its caller, if that has lost at least half as much time.
 * Its code has then only moved: it was split off, or inlined without debug information. */
static void match_moved(change_list *self) {
    for (size_t i = self->count; i-- > 0;) {
        change *one = &self->items[i];
        for (int version = 0; version < VERSIONS; version++) {
            const char *name = is_only_in(self, one, version) ? one->time.callers[version] : NULL;
            change *caller =
                FIND(other, self->items, name ? self->count : 0, text_same(other->time.name, name));
            if (caller && -gain_of(caller) / gain_of(one) >= 0.5) {
                merge(caller, one, version == VERSION_NEW ? "with the new " : "with the old ");
            }
        }
    }
}

static int largest_first(const void *left, const void *right) {
    return COMPARE(fabs(gain_of(right)), fabs(gain_of(left)));
}

static void change_list_free(change_list *self) {
    for (EACH(one, self->items, self->count)) {
        buffer_free(&one->note);
    }
    free(self->items);
    call_tree_free(&self->tree);
    self->items = NULL;
    self->count = 0;
}

/* Returns the share of the whole change that the named functions account for. */
static double find_changes(change_list *self, detail level) {
    change_list_free(self);
    self->level = level;
    for (int version = 0; version < VERSIONS; version++) {
        call_tree_add(&self->tree, version, &self->versions[version], level);
    }
    AUTO_FREE function_time *functions = call_tree_functions(&self->tree, &self->count);
    self->items = mem_alloc(self->count + 1, sizeof *self->items);
    for (size_t i = 0; i < self->count; i++) {
        self->items[i].time = functions[i];
    }
    match_renamed(self);
    match_moved(self);
    qsort(self->items, self->count, sizeof *self->items, largest_first);
    for (EACH(one, self->items, self->count)) {
        one->is_named = deserves_name(self, one, one == self->items);
    }
    const change named = sum_of_named(self);
    return gain_of(&named) / whole_gain(self);
}

/* The timed pass knows the whole change far better than the samples know its parts. So where the
 * rest is within the noise, the named functions get part of it: the more, the greater the noise. */
static void refine(change_list *self) {
    const change named = sum_of_named(self);
    const double noise = noise_of(self, &named);
    const double rest = self->versions[VERSION_NEW].ns_per_item -
                        self->versions[VERSION_OLD].ns_per_item - gain_of(&named);
    const double variance =
        named.time.times[VERSION_OLD].variance + named.time.times[VERSION_NEW].variance;
    if (variance == 0 || fabs(rest) > 3 * noise) {
        return;
    }
    const double moved = rest / (1 + pow(USUAL_REST * whole_gain(self) / noise, 2));
    for (EACH(one, self->items, self->count)) {
        for (int version = 0; one->is_named && version < VERSIONS; version++) {
            sampled_time *time = &one->time.times[version];
            const double added =
                (version == VERSION_NEW ? moved : -moved) * time->variance / variance;
            const double factor = time->own_ns > 0 ? fmax(1 + added / time->own_ns, 0) : 1;
            time->own_ns *= factor;
            call_tree_scale(&self->tree, one->time.name, version, factor);
        }
    }
    qsort(self->items, self->count, sizeof *self->items, largest_first);
}

/* A function without source, such as memcpy, is placed by its caller. */
static void add_place(const change_list *self, change *one, result_function_change *named) {
    const int version = gain_of(one) > 0 ? VERSION_NEW : VERSION_OLD;
    size_t count = 0;
    AUTO_FREE line_weight *lines =
        profile_lines(self->versions[version].samples, self->level, &count);
    const line_weight *dearest =
        FIND(line, lines, count, strcmp(line->frame.function, named->name) == 0);
    if (dearest) {
        named->file = mem_text(dearest->frame.file);
        named->line = dearest->frame.line;
    } else if (one->time.callers[version] &&
               (*named->name == '[' || *named->name == '_' || count)) {
        buffer_join(&one->note, "; ", "called from ");
        buffer_text(&one->note, one->time.callers[version]);
    }
}

static detail common_level(const timed_profile *versions, buffer *note) {
    const profile *old = versions[VERSION_OLD].samples;
    const profile *newer = versions[VERSION_NEW].samples;
    if (old->stripped || newer->stripped) {
        return old->stripped && newer->stripped ? DETAIL_SYMBOLS : DETAIL_FILES;
    }
    if (old->has_lines && newer->has_lines) {
        return DETAIL_INLINED;
    }
    buffer_join(note, " ",
                newer->has_lines ? "The old version has"
                : old->has_lines ? "The new version has"
                                 : "Both versions have");
    buffer_text(note, " no debug information (-g), so inlined functions count with their callers.");
    return DETAIL_SYMBOLS;
}

void changes_explain(const timed_profile versions[VERSIONS], result_comparison *comparison,
                     buffer *note) {
    AUTO(change_list) changes = {.versions = versions, .ratio = comparison->ratio};
    double explained = find_changes(&changes, common_level(versions, note));
    /* Small changes in many inlined functions may add up to a clear one in their caller. */
    if (explained < 0.25 && changes.level == DETAIL_INLINED) {
        const double coarsely = find_changes(&changes, DETAIL_SYMBOLS);
        if (coarsely > 0.5) {
            explained = coarsely;
            buffer_join(note, " ", "Inlined functions count with their callers here.");
        } else {
            find_changes(&changes, DETAIL_INLINED);
        }
    }
    refine(&changes);
    for (EACH(one, changes.items, changes.count)) {
        if (one->is_named && comparison->function_count < MOST_NAMED) {
            result_function_change *named =
                APPEND(comparison->functions, comparison->function_count);
            named->name = mem_text(one->time.name);
            named->old_ns = own_ns(one, VERSION_OLD);
            named->new_ns = own_ns(one, VERSION_NEW);
            add_place(&changes, one, named);
            mem_replace(&named->note, one->note.data);
        }
    }
    call_tree_flame(&changes.tree, true, &comparison->flame, &comparison->frame_count);
    if (explained < 0.5) {
        buffer_join(note, " ",
                    comparison->function_count
                        ? "The rest of the change is spread over functions in which it is"
                        : "In each function, the change is");
        buffer_text(note, " small or within the sampling noise; a longer --time may show more.");
    }
}
