#include "merkle/tree.h"

size_t hbs_state_bytes(const hbs_kernels *kernels) {
    size_t bytes = kernels->hash->state_bytes;
    for (size_t i = 0; i < HBS_HELPER_HASHES && kernels->helpers[i] != NULL; i++) {
        bytes = hbs_max(bytes, kernels->helpers[i]->state_bytes);
    }
    return bytes;
}
