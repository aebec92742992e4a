/* The optional catalog: names, messages and descriptors for every set. A program that knows its
 * set at build time needs none of this. */
#ifndef HBS_CATALOG_H
#define HBS_CATALOG_H

#include "hbs_sign.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Holds any name and its terminator. */
#define HBS_NAME_BYTES 176

/* Reads a full name such as "HSS-SHA256-H10-W4-H5-W8", in any case. It also reads IANA's and the
 * papers' spellings. If this call or hbs_params_for_key fails, `params` is zeroed. */
hbs_status hbs_params_from_name(hbs_params *params, const char *name);

/* The parameters for verifying with a key. `name` is a full name, a family word such as "hss", or
 * NULL to take the set from the key. */
hbs_status hbs_params_for_key(hbs_params *params, const char *name, const uint8_t *public_key,
                              size_t public_key_bytes);

/* Writes the set's canonical name. An unknown level is written as "H?-W?". */
void hbs_params_name(char name[HBS_NAME_BYTES], const hbs_params *params);

/* Finds each set that a key could be for. The lower levels of an HSS set are left as zeros. Start
 * `cursor` at 0, and call until the result is false. */
bool hbs_next_key_set(hbs_params *params, unsigned *cursor, const uint8_t *public_key,
                      size_t public_key_bytes);

/* "SHA2-256", "SHAKE-128" and the other names that NIST's ACVP has for them, in any case. */
hbs_status hbs_prehash_from_name(const hbs_prehash **prehash, const char *name);

/* Reads the set from a key and a signature, and the signature's index if it has one. `signature`
 * may be NULL, and `params` comes from hbs_params_for_key. HBS_INVALID means that the signature's
 * length or headers do not fit. This only reads headers: it verifies nothing. */
hbs_status hbs_inspect(hbs_params *params, hbs_index *index, const uint8_t *public_key,
                       size_t public_key_bytes, const hbs_source *signature);

/* Without a key, finds each set that fits a signature's length and headers. It tries LMS, HSS, the
 * standard sets of XMSS and SLH-DSA, and SPHINCS-256. Start `cursor` at 0, and call until the
 * result is false. */
bool hbs_next_signature_set(hbs_params *params, hbs_index *index, unsigned *cursor,
                            const hbs_source *signature);

/* Whether SP 800-208 or FIPS 205 approves the set. Some sets of RFC 8391 are not approved, nor is
 * an HSS key whose levels differ in their hash. */
bool hbs_is_approved(const hbs_params *params);

/* The cause, as a phrase for people. */
const char *hbs_status_text(hbs_status status);

typedef enum {
    HBS_KERNELS_TUNED = 0, /* the fastest that this target has */
    HBS_KERNELS_PORTABLE = 1
} hbs_kernel_choice;

/* The kernels that the choice selects for a set: "thumb2", "simd128", "avx512", "sha-ni", "avx2",
 * "hardware", "portable", or "mixed" for an HSS key with tuned and portable levels. */
const char *hbs_kernels_name(const hbs_params *params, hbs_kernel_choice choice);

/* The descriptor for a set's family, or NULL. */
const hbs_verifier *hbs_verifier_for(const hbs_params *params, hbs_kernel_choice choice);
const hbs_signing *hbs_signing_for(const hbs_params *params, hbs_kernel_choice choice);

#ifdef __cplusplus
}
#endif

#endif
