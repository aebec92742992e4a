/* BDS traversal. A left node of the next path is one hash away from nodes already seen. Each
 * right node is built ahead of need by a treehash task of its height, except in the top K levels,
 * where all are retained. A step costs at most (H - K) / 2 + 1 leaves. */
#include "merkle/traversal.h"

#include <string.h>

/* The layout of traversal->kept. */
typedef struct {
    unsigned tasks;
    uint32_t *done;    /* per task, the leaves that it has taken in */
    uint8_t *upcoming; /* per task, its result */
    uint8_t *stack;    /* shared: a task interrupts only those whose nodes are higher */
    uint8_t *keep;     /* per height, the right node of the pair that the path is in */
    uint8_t *retained;
} bds_state;

/* The right nodes, except the first of each level, in the top `levels` levels. */
static size_t retained_count(unsigned levels) {
    return ((size_t)1 << levels) - levels - 1;
}

size_t hbs_bds_bytes(const hbs_tree *tree) {
    size_t tasks = hbs_bds_tasks(tree->height);
    size_t nodes = 2 * tasks + tree->height + retained_count(tree->height - (unsigned)tasks);
    return tasks * sizeof(uint32_t) + nodes * tree->n;
}

static bds_state state_of(const hbs_traversal_state *traversal) {
    size_t n = traversal->tree.n;
    bds_state bds = {.tasks = hbs_bds_tasks(traversal->tree.height),
                     .done = (uint32_t *)traversal->kept};
    bds.upcoming = traversal->kept + bds.tasks * sizeof(uint32_t);
    bds.stack = bds.upcoming + bds.tasks * n;
    bds.keep = bds.stack + bds.tasks * n;
    bds.retained = bds.keep + traversal->tree.height * n;
    return bds;
}

static uint8_t *retained(const hbs_traversal_state *traversal, const bds_state *bds,
                         unsigned height, uint32_t index) {
    size_t above = retained_count(traversal->tree.height - height - 1);
    return bds->retained + (above + (index - 3) / 2) * traversal->tree.n;
}

/* The next right node that the path will need at `height`. */
static uint32_t upcoming_index(const hbs_traversal_state *traversal, unsigned height) {
    return (traversal->leaf >> height | 1) + 2;
}

static unsigned trailing_zeros(uint32_t value) {
    unsigned zeros = 0;
    while ((value >> zeros & 1) == 0) {
        zeros++;
    }
    return zeros;
}

static void collect(hbs_traversal_state *traversal, unsigned height, uint32_t index,
                    const uint8_t *node) {
    bds_state bds = state_of(traversal);
    size_t n = traversal->tree.n;
    if (index == (traversal->leaf >> height | 1)) {
        memcpy(bds.keep + height * n, node, n);
    }
    if (height < bds.tasks && index == upcoming_index(traversal, height)) {
        memcpy(bds.upcoming + height * n, node, n);
        bds.done[height] = UINT32_C(1) << height;
    }
    if (height >= bds.tasks && index % 2 == 1 && index >= 3) {
        memcpy(retained(traversal, &bds, height, index), node, n);
    }
}

/* Gives one leaf to the unfinished task whose lowest waiting node is lowest. */
static void update_task(hbs_builder *builder, const hbs_traversal_state *traversal,
                        const bds_state *bds) {
    unsigned chosen = bds->tasks, lowest = bds->tasks;
    for (unsigned task = 0; task < bds->tasks; task++) {
        bool needed = upcoming_index(traversal, task) >> (traversal->tree.height - task) == 0;
        if (needed && bds->done[task] >> task == 0) {
            unsigned low = trailing_zeros(bds->done[task] | UINT32_C(1) << task);
            if (low < lowest) {
                lowest = low;
                chosen = task;
            }
        }
    }
    if (chosen < bds->tasks) {
        hbs_subtree subtree = {
            .tree = &traversal->tree,
            .height = chosen,
            .stack = bds->stack,
            .root = bds->upcoming + chosen * traversal->tree.n,
        };
        uint32_t first = upcoming_index(traversal, chosen) << chosen;
        hbs_treehash(builder, &subtree, first + bds->done[chosen]++, 1);
    }
}

static void step(hbs_builder *builder, hbs_traversal_state *traversal) {
    const hbs_tree *tree = &traversal->tree;
    bds_state bds = state_of(traversal);
    size_t n = tree->n;
    uint32_t previous = traversal->leaf++;
    unsigned tau = trailing_zeros(traversal->leaf);

    uint8_t *left = hbs_traversal_path(traversal, tau);
    memcpy(bds.keep + tau * n, left, n);
    if (tau == 0) {
        hbs_tree_node(builder, tree, left, 0, previous);
    } else {
        memcpy(builder->batch, hbs_traversal_path(traversal, tau - 1), n);
        memcpy(builder->batch + n, bds.keep + (tau - 1) * n, n);
        tree->kernels->nodes(tree, left, tau, previous >> tau, 1, builder->batch);
    }

    for (unsigned height = 0; height < tau; height++) {
        if (height < bds.tasks) {
            memcpy(hbs_traversal_path(traversal, height), bds.upcoming + height * n, n);
            bds.done[height] = 0;
        } else {
            uint32_t right = traversal->leaf >> height | 1;
            memcpy(hbs_traversal_path(traversal, height), retained(traversal, &bds, height, right),
                   n);
        }
    }
    for (unsigned update = 0; update < bds.tasks / 2; update++) {
        update_task(builder, traversal, &bds);
    }
}

static void move(hbs_builder *builder, hbs_traversal_state *traversal, uint32_t leaf) {
    uint32_t steps_per_rebuild =
        (UINT32_C(1) << traversal->tree.height) / (hbs_bds_tasks(traversal->tree.height) / 2 + 1);
    if (leaf < traversal->leaf || leaf - traversal->leaf > steps_per_rebuild) {
        hbs_traversal_build(builder, traversal, leaf);
    }
    while (traversal->leaf < leaf && !builder->cancelled) {
        step(builder, traversal);
    }
}

const hbs_strategy hbs_bds = {.collect = collect, .move = move};
