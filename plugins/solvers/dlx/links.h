/* Exact cover by Algorithm X on dancing links, after Donald Knuth.
 *
 * Given some items, and options that each cover four of them, choose options that cover every item
 * exactly once. Nothing here knows of Sudoku but the sizes. */
#pragma once

#include <sbench/plugin.h>

enum {
    LINKS_WIDTH = 4, /* the items of one option */
    LINKS_MAX_ITEMS = LINKS_WIDTH * SBENCH_MAX_CELLS,
    LINKS_MAX_OPTIONS = SBENCH_MAX_SIDE * SBENCH_MAX_CELLS,
    LINKS_MAX_DEPTH = LINKS_MAX_ITEMS / LINKS_WIDTH,
};

/* One option's place in the circular list of one item. Links are indices of nodes. */
typedef struct links_node {
    uint32_t up;
    uint32_t down;
    uint32_t item;
    uint32_t value; /* in an item's head, the length of its list; else the option's label */
} links_node;

/* An item's place in the circular list of those that are still to be covered. */
typedef struct links_item {
    uint32_t left;
    uint32_t right;
} links_item;

typedef struct links {
    /* Node i is the head of item i. The options follow, four nodes each. */
    links_node nodes[LINKS_MAX_ITEMS + LINKS_WIDTH * LINKS_MAX_OPTIONS];
    links_item items[LINKS_MAX_ITEMS + 1]; /* the last is the head of their list */
    uint32_t node_count;

    uint64_t limit;
    uint64_t found;
    uint64_t *counters;
    uint32_t chosen[LINKS_MAX_DEPTH];

    /* The labels of the options in the first cover found. */
    uint32_t cover[LINKS_MAX_DEPTH];
    uint32_t cover_size;
} links;

/* Starts a problem without items or options. Its items will be numbered below `item_bound`, which
 * is a multiple of four. */
void links_clear(links *matrix, uint32_t item_bound);

void links_add_item(links *matrix, uint32_t item);

/* The items must have been added. The label names the option in `cover`. */
void links_add_option(links *matrix, const uint32_t items[LINKS_WIDTH], uint32_t label);

/* Returns min(exact covers, limit). The problem cannot be solved a second time without being built
 * again. Adds to `counters`, which are those of common/effort.h. */
uint64_t links_solve(links *matrix, uint64_t limit, uint64_t *counters);
