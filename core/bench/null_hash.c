#include "bench/null_hash.h"

/* As a digest, this has digits of the mean size for w = 2, 4, 16 and 256, so chains keep their
 * usual length. */
#define OUTPUT_WORD UINT32_C(0x5aa55aa5)

static void fill(uint8_t *out, size_t size) {
    static const uint32_t word = OUTPUT_WORD;
    for (size_t i = 0; i < size; i += sizeof word) {
        memcpy(out + i, &word, sizeof word);
    }
}

static void init(const hbs_hash *hash, void *state) {
    (void)hash, (void)state;
}

static void update(void *state, const uint8_t *data, size_t size) {
    (void)state, (void)data, (void)size;
}

static void final(void *state, uint8_t *out, size_t size) {
    (void)state;
    fill(out, size);
}

static void no_chains(const hbs_tree *tree, const hbs_chains *chains) {
    (void)tree, (void)chains;
}

static void no_nodes(const hbs_tree *tree, uint8_t *out, unsigned height, uint32_t first,
                     unsigned count, const uint8_t *children) {
    (void)height, (void)first, (void)children;
    fill(out, count * tree->n);
}

static void no_leaves(const hbs_tree *tree, uint8_t *out, uint32_t first, unsigned count) {
    (void)first;
    fill(out, count * tree->n);
}

/* A tuned kernel has its hash built in, so all of its time counts as hashing. */
static void empty_fused_kernels(hbs_wrapped_kernels *wrapped, const hbs_sign_kernels *portable) {
    if (wrapped->inner->chains != portable->base->chains) {
        wrapped->kernels.chains = no_chains;
    }
    if (wrapped->inner->nodes != portable->base->nodes) {
        wrapped->kernels.nodes = no_nodes;
    }
    if (wrapped->sign_kernels.secrets != portable->secrets) {
        wrapped->sign_kernels.secrets = no_chains;
    }
    if (wrapped->sign_kernels.leaves != portable->leaves) {
        wrapped->sign_kernels.leaves = no_leaves;
    }
}

void hbs_null_hash_init(hbs_wrapper *wrapper, const hbs_params *params, hbs_kernel_choice choice) {
    static const hbs_hash null_hash = {.init = init, .update = update, .final = final};
    const hbs_signing *portable = hbs_signing_for(params, HBS_KERNELS_PORTABLE);
    hbs_wrapper_init(wrapper, params, choice);
    hbs_wrapper_replace_hashes(wrapper, &null_hash, 0);
    for (size_t i = 0; i < wrapper->count; i++) {
        hbs_wrapped_kernels *wrapped = &wrapper->wrapped[i];
        empty_fused_kernels(wrapped, hbs_signing_kernels(portable, wrapped->inner->id));
    }
}
