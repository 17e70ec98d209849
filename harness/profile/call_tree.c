#include "profile/call_tree.h"

#include <string.h>

enum { MOST_FLAME_DEPTH = 30 };

#define LEAST_FLAME_SHARE 0.005

/* So many of the stacks of a function had this caller. */
typedef struct caller {
    const char *symbol;
    size_t node;
    double stacks;
} caller;

static size_t enter(call_tree *self, size_t from, const char *name) {
    for (size_t above = from; above; above = self->nodes[above].parent) {
        if (strcmp(self->nodes[above].name, name) == 0) {
            return above;
        }
    }
    for (size_t callee = self->nodes[from].first_child; callee;
         callee = self->nodes[callee].next_sibling) {
        if (strcmp(self->nodes[callee].name, name) == 0) {
            return callee;
        }
    }
    const call_node added = {
        .name = name, .parent = from, .next_sibling = self->nodes[from].first_child};
    *APPEND(self->nodes, self->count) = added;
    return self->nodes[from].first_child = self->count - 1;
}

static size_t enter_site(call_tree *self, size_t from, const site *where, detail level) {
    for (size_t i = site_depth(where, level); i-- > 0;) {
        from = enter(self, from, site_frame(where, level, i).function);
    }
    return from;
}

/* Enters the calls that led to a sample, from the one that sbench made. */
static size_t enter_callers(call_tree *self, const profile *samples, const logged_sample *sample,
                            detail level) {
    const uint32_t *stack = samples->site_of + sample->first;
    size_t depth = 0;
    while (depth < sample->header.frames && !samples->sites[stack[depth]].is_of_sbench) {
        depth++;
    }
    size_t node = 0;
    while (depth-- > 1) {
        node = enter_site(self, node, &samples->sites[stack[depth]], level);
    }
    return node;
}

static caller *find_callers(call_tree *self, const profile *samples, detail level, size_t *count) {
    caller *callers = NULL;
    for (EACH(sample, samples->log->samples, samples->log->sample_count)) {
        if (sample->header.has_stack) {
            const char *symbol = samples->sites[samples->site_of[sample->first]].symbol;
            const size_t node = enter_callers(self, samples, sample, level);
            caller *known = FIND(one, callers, *count, one->symbol == symbol && one->node == node);
            known = known ? known : APPEND(callers, *count);
            *known = (caller){symbol, node, known->stacks + 1};
        }
    }
    return callers;
}

static void add_time(call_tree *self, size_t node, int version, double ns, double variance) {
    self->nodes[node].times[version].own_ns += ns;
    self->nodes[node].times[version].variance += variance;
    for (; node; node = self->nodes[node].parent) {
        self->nodes[node].times[version].total_ns += ns;
    }
    self->nodes[0].times[version].total_ns += ns;
}

/* Only some samples have a stack. They say how the time of each function divides among its callers.
 */
void call_tree_add(call_tree *self, int version, const timed_profile *timed, detail level) {
    if (!self->count) {
        APPEND(self->nodes, self->count)->name = "all";
    }
    const profile *samples = timed->samples;
    const double scale = timed_profile_ns_per_weight(timed);
    size_t count = 0;
    AUTO_FREE caller *callers = find_callers(self, samples, level, &count);
    for (EACH(where, samples->sites, samples->site_count)) {
        const double ns = scale * where->weight;
        const double variance = scale * scale * where->squares;
        const double stacks = (double)SUM(one, callers, ns > 0 ? count : 0,
                                          one->symbol == where->symbol ? (size_t)one->stacks : 0);
        for (EACH(one, callers, stacks > 0 ? count : 0)) {
            if (one->symbol == where->symbol) {
                const double share = one->stacks / stacks;
                add_time(self, enter_site(self, one->node, where, level), version, share * ns,
                         share * variance);
            }
        }
        if (ns > 0 && stacks == 0) {
            add_time(self, enter_site(self, 0, where, level), version, ns, variance);
        }
    }
    if (timed->waiting_ns > 0) {
        add_time(self, enter(self, 0, "[waiting]"), version, timed->waiting_ns, 0);
    }
}

void call_tree_scale(call_tree *self, const char *name, int version, double factor) {
    double own_ns = 0;
    for (EACH(node, self->nodes, self->count)) {
        own_ns += strcmp(node->name, name) == 0 ? node->times[version].own_ns : 0;
    }
    const double others_ns = self->nodes->times[version].total_ns - own_ns;
    const double others_factor = others_ns > 0 ? fmax(1 - (factor - 1) * own_ns / others_ns, 0) : 1;
    for (size_t i = 1; i < self->count; i++) {
        const call_node *node = &self->nodes[i];
        const double gain = (strcmp(node->name, name) == 0 ? factor : others_factor) - 1;
        add_time(self, i, version, gain * node->times[version].own_ns, 0);
    }
}

void call_tree_free(call_tree *self) {
    free(self->nodes);
    *self = (call_tree){0};
}

function_time *call_tree_functions(const call_tree *self, size_t *count) {
    function_time *functions = NULL;
    *count = 0;
    for (size_t i = 1; i < self->count; i++) {
        const call_node *node = &self->nodes[i];
        function_time *function = FIND(one, functions, *count, !strcmp(one->name, node->name));
        function = function ? function : APPEND(functions, *count);
        function->name = node->name;
        for (int version = 0; version < VERSIONS; version++) {
            const sampled_time *time = &node->times[version];
            function->times[version].own_ns += time->own_ns;
            function->times[version].total_ns += time->total_ns;
            function->times[version].variance += time->variance;
            if (time->total_ns > function->caller_ns[version]) {
                function->caller_ns[version] = time->total_ns;
                function->callers[version] = node->parent ? self->nodes[node->parent].name : NULL;
            }
        }
    }
    return functions;
}

static double width_of(const call_node *node) {
    return node->times[VERSION_OLD].total_ns + node->times[VERSION_NEW].total_ns;
}

static int widest_first(const void *left, const void *right) {
    return COMPARE(width_of(*(const call_node *const *)right),
                   width_of(*(const call_node *const *)left));
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static void add_frames(const call_tree *self, const call_node *node, result_frame frame,
                       result_frame **frames, size_t *count) {
    frame.name = mem_text(node->name);
    frame.ns_per_item = node->times[VERSION_NEW].total_ns;
    frame.old_ns = isnan(frame.old_ns) ? NAN : node->times[VERSION_OLD].total_ns;
    *APPEND(*frames, *count) = frame;
    AUTO_FREE const call_node **children = NULL;
    size_t child_count = 0;
    for (size_t i = node->first_child; i; i = self->nodes[i].next_sibling) {
        if (width_of(&self->nodes[i]) >= LEAST_FLAME_SHARE * width_of(self->nodes)) {
            *APPEND(children, child_count) = &self->nodes[i];
        }
    }
    if (children && ++frame.depth <= MOST_FLAME_DEPTH) {
        qsort(children, child_count, sizeof(call_node *), widest_first);
        for (EACH(callee, children, child_count)) {
            add_frames(self, *callee, frame, frames, count);
        }
    }
}

void call_tree_flame(const call_tree *self, bool has_old, result_frame **frames, size_t *count) {
    if (self->count > 1) {
        add_frames(self, self->nodes, (result_frame){.old_ns = has_old ? 0 : NAN}, frames, count);
    }
}
