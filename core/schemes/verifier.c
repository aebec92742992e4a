#include "schemes/verifier.h"

const hbs_kernels *hbs_verifier_kernels(const hbs_verifier *verifier, unsigned id) {
    const hbs_kernels *const *kernels = verifier->kernels;
    while (*kernels != NULL && !hbs_kernels_serve(*kernels, id)) {
        kernels++;
    }
    return *kernels;
}
