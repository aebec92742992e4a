/* Makes tests/core/driver.c use the small verifiers, through the linker's --wrap. */
#include "hbs_catalog.h"
#include "schemes/lms/params.h"
#include "schemes/xmss/params.h"

/* NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */
const hbs_verifier *__wrap_hbs_verifier_for(const hbs_params *params, hbs_kernel_choice choice);

const hbs_verifier *__wrap_hbs_verifier_for(const hbs_params *params, hbs_kernel_choice choice) {
    (void)choice;
    return hbs_lms_is_family(params)    ? &hbs_lms_small_verifier
           : hbs_xmss_is_family(params) ? &hbs_xmss_small_verifier
                                        : &hbs_slh_small_verifier;
}
/* NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */
