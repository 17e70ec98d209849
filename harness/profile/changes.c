#include "profile/changes.h"

#include "base/text.h"

#include <string.h>

enum { MOST_NAMED = 12 };

/* A change is named if it exceeds so many standard deviations of the sampling noise. The verdict
 * shows that something has changed, so less will do for a function that accounts for most of it. */
#define CLEAR_DEVIATIONS 4.0
#define MAIN_DEVIATIONS 2.5

#define LEAST_SHARE_OF_CHANGE 0.05

typedef struct change {
    function_time time; /* Its name is NULL once it counts with another. */
    buffer note;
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
static bool is_named(const change_list *self, const change *one) {
    const double share = gain_of(one) / whole_gain(self);
    const double doubt = 1 - self->ratio.low / self->ratio.estimate;
    const double least_ns = fmin(own_ns(one, VERSION_OLD), own_ns(one, VERSION_NEW));
    return one->time.name && fabs(share) >= LEAST_SHARE_OF_CHANGE &&
           (share > 0.5 || fabs(gain_of(one)) > doubt * least_ns) &&
           fabs(gain_of(one)) >
               (share > 0.5 ? MAIN_DEVIATIONS : CLEAR_DEVIATIONS) * noise_of(self, one);
}

/* Whether only this version has the function, and it is too dear for the other to have missed it.
 */
static bool is_only_in(const change_list *self, const change *one, int version) {
    return one->time.name && *one->time.name != '[' && one->time.times[!version].total_ns == 0 &&
           own_ns(one, version) > CLEAR_DEVIATIONS * noise_of(self, one);
}

static void merge(change *into, change *from, const char *words) {
    for (int version = 0; version < VERSIONS; version++) {
        into->time.times[version].own_ns += from->time.times[version].own_ns;
        into->time.times[version].total_ns += from->time.times[version].total_ns;
        into->time.times[version].variance += from->time.times[version].variance;
    }
    buffer_join(&into->note, "; ", words);
    buffer_text(&into->note, from->time.name);
    from->time.name = NULL;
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
    double gain = 0;
    for (EACH(one, self->items, self->count)) {
        gain += is_named(self, one) ? gain_of(one) : 0;
    }
    return gain / whole_gain(self);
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
    if (explained < 0.5 && changes.level == DETAIL_INLINED) {
        const double coarsely = find_changes(&changes, DETAIL_SYMBOLS);
        if (coarsely > fmax(2 * explained, 0)) {
            explained = coarsely;
            buffer_join(note, " ", "Inlined functions count with their callers here.");
        } else {
            find_changes(&changes, DETAIL_INLINED);
        }
    }
    for (EACH(one, changes.items, changes.count)) {
        if (is_named(&changes, one) && comparison->function_count < MOST_NAMED) {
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
