/* The time of one or two versions as a tree of calls, and as a list of functions. Recursion is
 * folded: a call of a function that is on the path already goes back to that node. */
#pragma once

#include "profile/profile.h"
#include "result/result.h"

/* A strategy that is profiled alone is the new version. */
enum { VERSION_OLD, VERSION_NEW, VERSIONS };

/* Samples give only shares. The times come from the timed pass, which sampling has not slowed. */
typedef struct timed_profile {
    const profile *samples;
    double ns_per_item;
    double waiting_ns; /* the part of that in which it slept */
} timed_profile;

static inline double timed_profile_ns_per_weight(const timed_profile *self) {
    return (self->ns_per_item - self->waiting_ns) / fmax(self->samples->weight, 1);
}

typedef struct sampled_time {
    double own_ns;
    double total_ns; /* with what it calls */
    double variance; /* of own_ns, if each sample fell here independently */
} sampled_time;

typedef struct call_node {
    const char *name;
    size_t parent; /* These are indices. 0 is the root, and ends a list of siblings. */
    size_t first_child;
    size_t next_sibling;
    sampled_time times[VERSIONS];
} call_node;

/* Starts zeroed. Its names belong to the profiles. */
typedef struct call_tree {
    call_node *nodes;
    size_t count;
} call_tree;

void call_tree_add(call_tree *self, int version, const timed_profile *timed, detail level);

/* Multiplies a function's own time. The other functions make up for that, so the whole stays. */
void call_tree_scale(call_tree *self, const char *name, int version, double factor);

void call_tree_free(call_tree *self);

typedef struct function_time {
    const char *name;
    sampled_time times[VERSIONS];
    const char *callers[VERSIONS]; /* from which most of its time comes, or NULL */
    double caller_ns[VERSIONS];
} function_time;

/* The caller frees the list. */
function_time *call_tree_functions(const call_tree *self, size_t *count);

/* The frames that are wide enough to be drawn, starting with the root. */
void call_tree_flame(const call_tree *self, bool has_old, result_frame **frames, size_t *count);
