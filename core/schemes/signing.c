#include "schemes/signing.h"

const hbs_sign_kernels *hbs_signing_kernels(const hbs_signing *signing, unsigned id) {
    const hbs_sign_kernels *const *kernels = signing->kernels;
    while (*kernels != NULL && !hbs_kernels_serve((*kernels)->base, id)) {
        kernels++;
    }
    return *kernels;
}
