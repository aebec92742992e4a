/* Traversal over a toy scheme in which a node is its own address. That makes tall trees cheap,
 * and every node of a path can be checked directly. */
#include "fixture.h"

#include "merkle/hypertree.h"
#include "util/index.h"

#include <limits.h>
#include <stdlib.h>

typedef struct {
    uint32_t tree, height, index, unused;
} toy_node;

static unsigned heights[3];
static unsigned lanes;
static unsigned long leaves_made, cancel_after;

static toy_node node_of(const hbs_tree *tree, unsigned height, uint32_t index) {
    return (toy_node){.tree = hbs_load32_be(tree->public_seed), .height = height, .index = index};
}

static void assert_node(const uint8_t *node, toy_node expected) {
    assert_memory_equal(node, &expected, sizeof expected);
}

static void toy_leaves(const hbs_tree *tree, uint8_t *out, uint32_t first, unsigned count) {
    assert_true(count <= lanes && (first + count - 1) >> tree->height == 0);
    for (unsigned i = 0; i < count; i++) {
        toy_node leaf = node_of(tree, 0, first + i);
        memcpy(out + i * sizeof leaf, &leaf, sizeof leaf);
    }
}

static void toy_nodes(const hbs_tree *tree, uint8_t *out, unsigned height, uint32_t first,
                      unsigned count, const uint8_t *children) {
    for (unsigned i = 0; i < count; i++) {
        toy_node parent = node_of(tree, height, first + i);
        for (unsigned child = 2 * i; child < 2 * i + 2; child++) {
            assert_node(children + child * sizeof parent,
                        node_of(tree, height - 1, 2 * first + child));
        }
        memcpy(out + i * sizeof parent, &parent, sizeof parent);
    }
}

static const hbs_hash toy_hash = {.state_bytes = 8};
static const hbs_kernels toy_kernels = {.hash = &toy_hash, .batch = 1, .nodes = toy_nodes};
static hbs_sign_kernels toy_sign_kernels = {.base = &toy_kernels, .leaves = toy_leaves};

static void describe(hbs_tree *tree, const hbs_signing *signing, const hbs_params *params,
                     unsigned level) {
    (void)signing;
    (void)params;
    toy_sign_kernels.lanes = lanes;
    tree->kernels = &toy_kernels;
    tree->sign_kernels = &toy_sign_kernels;
    tree->n = sizeof(toy_node);
    tree->height = (uint8_t)heights[level];
}

static void derive(hbs_traversal_state *child, const hbs_tree *parent, uint32_t leaf) {
    assert_true(leaf >> parent->height == 0);
    hbs_store32_be(child->seeds, hbs_load32_be(parent->public_seed) << parent->height | leaf);
    child->tree.public_seed = child->seeds;
}

static bool count_leaves(void *context, uint32_t leaves) {
    (void)context;
    leaves_made += leaves;
    return leaves_made < cancel_after;
}

static hbs_hypertree hypertree;
static uint8_t *memory;
static uint32_t signed_tree[3];

static void open_hypertree(unsigned levels, hbs_traversal traversal, size_t extra) {
    static const uint8_t top_seed[4] = {0, 0, 0, 1};
    hbs_hypertree_spec spec = {
        .levels = levels, .seed_bytes = 4, .describe = describe, .derive = derive};
    size_t size = hbs_hypertree_bytes(&spec, traversal) + extra;
    free(memory);
    memory = memset(malloc(size), 0xa5, size);
    hbs_hypertree_open(&hypertree, &spec, memory, size);
    hypertree.level[0].current.tree.public_seed = top_seed;
    hypertree.builder.progress.report = count_leaves;
    memset(signed_tree, 0, sizeof signed_tree);
    cancel_after = ULONG_MAX;
}

/* Seeks, checks every level, and returns how many leaves that took. */
static unsigned long seek(uint32_t number) {
    hbs_index index = hbs_index_from_u64(number);
    leaves_made = 0;
    assert_int_equal(hbs_hypertree_seek(&hypertree, &index), HBS_OK);

    unsigned shift = 0;
    for (unsigned i = 0; i < hypertree.levels; i++) {
        shift += heights[i];
    }
    uint32_t tree = 1;
    for (unsigned i = 0; i < hypertree.levels; i++) {
        hbs_level *level = &hypertree.level[i];
        shift -= heights[i];
        uint32_t leaf = hbs_index_bits(&index, shift, heights[i]);
        assert_int_equal(level->current.leaf, leaf);
        for (unsigned height = 0; height < heights[i]; height++) {
            assert_node(hbs_traversal_path(&level->current, height),
                        (toy_node){tree, height, leaf >> height ^ 1, 0});
        }
        assert_node(hbs_traversal_root(&level->current), (toy_node){tree, heights[i], 0, 0});
        assert_true(i == 0 || level->root_unsigned || signed_tree[i] == tree);
        level->root_unsigned = false;
        signed_tree[i] = tree;
        tree = tree << heights[i] | leaf;
    }
    return leaves_made;
}

static unsigned long bds_bound(unsigned height) {
    return (height - 2) / 2 + 1;
}

static void bds_work_is_bounded_at_every_height(void **state) {
    (void)state;
    lanes = 4;
    for (heights[0] = 2; heights[0] <= 16; heights[0]++) {
        open_hypertree(1, HBS_TRAVERSAL_BDS, 0);
        assert_int_equal(seek(0), 1UL << heights[0]);
        for (uint32_t leaf = 1; leaf >> heights[0] == 0; leaf++) {
            assert_in_range(seek(leaf), 0, bds_bound(heights[0]));
        }
    }
}

static void bds_goes_on_from_any_leaf_at_which_it_was_rebuilt(void **state) {
    (void)state;
    lanes = 1;
    for (heights[0] = 7; heights[0] <= 8; heights[0]++) {
        for (uint32_t start = 0; start >> heights[0] == 0; start++) {
            open_hypertree(1, HBS_TRAVERSAL_BDS, 0);
            seek(start);
            for (uint32_t leaf = start + 1; leaf >> heights[0] == 0; leaf++) {
                assert_in_range(seek(leaf), 0, bds_bound(heights[0]));
            }
        }
    }
}

static void work_stays_bounded_when_trees_change(void **state) {
    (void)state;
    lanes = 4;
    heights[0] = 3, heights[1] = 5, heights[2] = 6;
    unsigned long next_trees = 2, bds = bds_bound(3) + bds_bound(5) + bds_bound(6);
    for (hbs_traversal kind = HBS_TRAVERSAL_BDS; kind <= HBS_TRAVERSAL_CACHE; kind++) {
        open_hypertree(3, kind, 0);
        seek(77);
        for (uint32_t index = 78; index < 1 << 14; index++) {
            assert_in_range(seek(index), 0, next_trees + (kind == HBS_TRAVERSAL_BDS ? bds : 0));
        }
    }
}

static void more_memory_never_costs_more_work(void **state) {
    (void)state;
    lanes = 1;
    heights[0] = 12;
    unsigned long previous = ULONG_MAX, distinct = 0;
    for (size_t extra = 0; extra < 1 << 18; extra = 2 * extra + 1000) {
        unsigned long total = 0;
        open_hypertree(1, HBS_TRAVERSAL_BDS, extra);
        seek(0);
        for (uint32_t leaf = 1; leaf < 1 << 12; leaf++) {
            total += seek(leaf);
        }
        assert_true(total <= previous);
        distinct += total < previous;
        previous = total;
    }
    assert_int_equal(previous, 0);
    assert_int_equal(distinct, 5); /* BDS, then floors 3 to 0 */
}

static uint32_t next_random(uint32_t *seed) {
    *seed = *seed * 1664525 + 1013904223;
    return *seed >> 8;
}

static void jumps_and_cancels_in_any_order_leave_no_stale_node(void **state) {
    (void)state;
    heights[0] = 4, heights[1] = 2, heights[2] = 4;
    uint32_t seed = 1, index = 0;
    for (unsigned round = 0; round < 12; round++) {
        lanes = 1U << round % 4;
        open_hypertree(3, (hbs_traversal)(round % 3), 0);
        for (unsigned move = 0; move < 5000; move++) {
            static const uint32_t reach[] = {2, 2, 2, 20, 80, 1024};
            index += next_random(&seed) % reach[next_random(&seed) % HBS_COUNT(reach)];
            index %= 1024;
            if (next_random(&seed) % 8 == 0) {
                hbs_index target = hbs_index_from_u64(index);
                leaves_made = 0;
                cancel_after = 1 + next_random(&seed) % 24;
                hbs_status status = hbs_hypertree_seek(&hypertree, &target);
                assert_int_equal(status, leaves_made >= cancel_after ? HBS_CANCELLED : HBS_OK);
                cancel_after = ULONG_MAX;
            } else {
                seek(index);
                assert_int_equal(seek(index), 0);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bds_work_is_bounded_at_every_height),
        cmocka_unit_test(bds_goes_on_from_any_leaf_at_which_it_was_rebuilt),
        cmocka_unit_test(work_stays_bounded_when_trees_change),
        cmocka_unit_test(more_memory_never_costs_more_work),
        cmocka_unit_test(jumps_and_cancels_in_any_order_leave_no_stale_node),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
