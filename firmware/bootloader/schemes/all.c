#include "bootloader/schemes.h"

hbs_boot_checker schemes_checker(void) {
    static _Alignas(HBS_WORK_ALIGN) uint8_t work[2048];
    return (hbs_boot_checker){.lms = &hbs_lms_sha256_verifier,
                              .xmss = &hbs_xmss_sha256_verifier,
                              .slh = &hbs_slh_sha256_verifier,
                              .work = work,
                              .work_bytes = sizeof work};
}
