/* Dancing links rest on one fact. A node that is taken out of a doubly linked list keeps its links:
 *
 *     out:   up.down = down    down.up = up
 *     back:  up.down = node    down.up = node
 *
 * So it can be put back, provided that changes are undone in reverse order. Backtracking then
 * needs no copies and no allocation.
 *
 * The four nodes of an option are consecutive, and start at a multiple of four. The three others
 * of `node` are thus node ^ 1, node ^ 2 and node ^ 3, so they need no left and right links. */
#include "solvers/dlx/links.h"

#include "common/effort.h"

enum { ROOT = LINKS_MAX_ITEMS };

void links_clear(links *matrix, uint32_t item_bound) {
    matrix->items[ROOT] = (links_item){ROOT, ROOT};
    matrix->node_count = item_bound;
}

void links_add_item(links *matrix, uint32_t item) {
    links_item *items = matrix->items;
    matrix->nodes[item] = (links_node){.up = item, .down = item, .item = item};
    items[item] = (links_item){.left = items[ROOT].left, .right = ROOT};
    items[items[ROOT].left].right = item;
    items[ROOT].left = item;
}

void links_add_option(links *matrix, const uint32_t items[LINKS_WIDTH], uint32_t label) {
    links_node *nodes = matrix->nodes;
    for (unsigned i = 0; i < LINKS_WIDTH; i++) {
        const uint32_t node = matrix->node_count++;
        links_node *head = &nodes[items[i]];
        nodes[node] = (links_node){head->up, items[i], items[i], label};
        nodes[head->up].down = node;
        head->up = node;
        head->value++;
    }
}

/* Takes an item off the list, and its options off the lists of all other items. */
static inline void cover(links *matrix, uint32_t item) {
    links_node *nodes = matrix->nodes;
    const links_item place = matrix->items[item];
    matrix->items[place.left].right = place.right;
    matrix->items[place.right].left = place.left;
    for (uint32_t option = nodes[item].down; option != item; option = nodes[option].down) {
        for (uint32_t i = 1; i < LINKS_WIDTH; i++) {
            const links_node node = nodes[option ^ i];
            nodes[node.up].down = node.down;
            nodes[node.down].up = node.up;
            nodes[node.item].value--;
        }
    }
}

/* Undoes cover, in exactly the reverse order. */
static inline void uncover(links *matrix, uint32_t item) {
    links_node *nodes = matrix->nodes;
    for (uint32_t option = nodes[item].up; option != item; option = nodes[option].up) {
        for (uint32_t i = LINKS_WIDTH - 1; i >= 1; i--) {
            const links_node node = nodes[option ^ i];
            nodes[node.up].down = option ^ i;
            nodes[node.down].up = option ^ i;
            nodes[node.item].value++;
        }
    }
    const links_item place = matrix->items[item];
    matrix->items[place.left].right = item;
    matrix->items[place.right].left = item;
}

/* Returns the item with the fewest options, which keeps the search tree narrow. An item with a
 * single option is a forced move, and is taken without looking further. */
static uint32_t choose_item(const links *matrix) {
    uint32_t best = ROOT;
    uint32_t fewest = UINT32_MAX;
    for (uint32_t item = matrix->items[ROOT].right; item != ROOT && fewest > 1;
         item = matrix->items[item].right) {
        if (matrix->nodes[item].value < fewest) {
            fewest = matrix->nodes[item].value;
            best = item;
        }
    }
    return best;
}

static void record_cover(links *matrix, uint32_t depth) {
    if (matrix->found++ == 0) {
        matrix->cover_size = depth;
        for (uint32_t i = 0; i < depth; i++) {
            matrix->cover[i] = matrix->nodes[matrix->chosen[i]].value;
        }
    }
}

/* Algorithm X. Some option must cover the chosen item, so try each of them in turn. Covering all
 * the items of that option removes every option that conflicts with it. */
static void explore(links *matrix, uint32_t depth) {
    const links_node *nodes = matrix->nodes;
    matrix->counters[EFFORT_NODES]++;
    const uint32_t item = choose_item(matrix);
    if (item == ROOT) {
        record_cover(matrix, depth);
        return;
    }
    cover(matrix, item);
    for (uint32_t option = nodes[item].down; option != item; option = nodes[option].down) {
        matrix->counters[EFFORT_GUESSES] += nodes[option].down != item;
        matrix->chosen[depth] = option;
        for (uint32_t i = 1; i < LINKS_WIDTH; i++) {
            cover(matrix, nodes[option ^ i].item);
        }
        explore(matrix, depth + 1);
        if (matrix->found == matrix->limit) {
            return; /* the next problem is built afresh, so nothing needs to be undone */
        }
        for (uint32_t i = LINKS_WIDTH - 1; i >= 1; i--) {
            uncover(matrix, nodes[option ^ i].item);
        }
    }
    uncover(matrix, item);
}

uint64_t links_solve(links *matrix, uint64_t limit, uint64_t *counters) {
    matrix->limit = limit;
    matrix->found = 0;
    matrix->counters = counters;
    explore(matrix, 0);
    return matrix->found;
}
