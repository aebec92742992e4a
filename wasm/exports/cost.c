/* The cost model of the selected set. */
#include "selected.h"

#include "bench/primitive.h"
#include "cost/calibration.h"
#include "merkle/wots.h"
#include "schemes/sphincs256/params.h"
#include "schemes/xmss/params.h"

#include <string.h>

/* Leaves in the window an hbs_cost for each level. */
EXPORT("costByLevel")
hbs_status cost_by_level(hbs_operation operation, hbs_traversal traversal, double message_bytes) {
    hbs_cost levels[HBS_HSS_MAX_LEVELS] = {0};
    hbs_status status =
        hbs_cost_by_level(levels, &selected, operation, traversal, (uint64_t)message_bytes);
    memcpy(window, levels, sizeof levels);
    return status;
}

/* Writes the name of a calibration run's set and returns its operation, or -1 past the last. */
EXPORT("costProbe") int calibration_run(unsigned level, unsigned number) {
    hbs_params run;
    hbs_operation operation;
    if (!hbs_calibration_run(&run, &operation, &selected, level, number)) {
        return -1;
    }
    hbs_params_name(name, &run);
    return (int)operation;
}

EXPORT("messagePrimitive") const char *message_primitive(void) {
    return hbs_message_primitive(&selected)->name;
}

/* On the portable kernels, whose needs are the same on every 32-bit target. */
EXPORT("portableWorkBytes")
size_t portable_work_bytes(hbs_operation operation, hbs_traversal traversal) {
    if (operation == HBS_OP_VERIFY) {
        return hbs_verify_work_bytes(hbs_verifier_for(&selected, HBS_KERNELS_PORTABLE), &selected);
    }
    bool traverses = operation == HBS_OP_LOAD || operation == HBS_OP_SIGN;
    return hbs_sign_work_bytes(hbs_signing_for(&selected, HBS_KERNELS_PORTABLE), &selected,
                               traverses ? traversal : HBS_TRAVERSAL_NONE);
}

typedef struct {
    uint32_t hash, n, height, digit_bits, chains;
} tree_outline;

/* TypeScript reads these fields by position. */
typedef struct {
    uint32_t family, approved, form, few_time_height, few_time_opened, few_time_bytes, layers;
    tree_outline layer[];
} set_outline;

static void add_layers(set_outline *set, unsigned count, tree_outline tree) {
    tree.chains = hbs_wots_chains(tree.n, tree.digit_bits);
    while (count-- > 0) {
        memcpy(set->layer + set->layers++, &tree, sizeof tree);
    }
}

/* Returns the address of the set's trees, top first. */
EXPORT("outline") const set_outline *outline(void) {
    static union {
        set_outline set;
        uint8_t room[sizeof(set_outline) + UINT8_MAX * sizeof(tree_outline)];
    } out;
    set_outline *set = &out.set;
    *set = (set_outline){.family = selected.family, .approved = hbs_is_approved(&selected)};
    if (selected.family == HBS_LMS || selected.family == HBS_HSS) {
        for (unsigned i = 0; i < selected.lms.levels; i++) {
            hbs_lms_level level = selected.lms.level[i];
            add_layers(set, 1, (tree_outline){level.hash, level.n, level.h, level.w, 0});
        }
    } else if (hbs_xmss_is_family(&selected)) {
        hbs_xmss_params xmss = selected.xmss;
        set->form = xmss.form;
        add_layers(set, xmss.d,
                   (tree_outline){xmss.hash, xmss.n, xmss.h / xmss.d, HBS_XMSS_DIGIT_BITS, 0});
    } else if (selected.family == HBS_SPHINCS_256) {
        set->few_time_height = HBS_HORST_HEIGHT;
        set->few_time_opened = HBS_HORST_OPENED;
        set->few_time_bytes = HBS_HORST_BYTES;
        add_layers(
            set, HBS_S256_LAYERS,
            (tree_outline){HBS_CHACHA, HBS_S256_N, HBS_S256_TREE_HEIGHT, HBS_S256_DIGIT_BITS, 0});
    } else {
        hbs_slh_params slh = selected.slh;
        set->few_time_height = slh.a;
        set->few_time_opened = slh.k;
        set->few_time_bytes = slh.k * (slh.a + 1U) * slh.n;
        add_layers(set, slh.d, (tree_outline){slh.hash, slh.n, slh.h / slh.d, slh.lg_w, 0});
    }
    return set;
}
