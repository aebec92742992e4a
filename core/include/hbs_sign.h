/* Key generation and signing.
 *
 * A key is a parameter set and a seed. Never open a seed under another set: sets share secrets,
 * so one's signatures can give away another's.
 *
 * A stateful key (LMS, XMSS) also has an index. Signing two messages under one index lets anyone
 * forge, so the signer takes each index from a store that must never repeat one, not even after a
 * power cut. Everything else in the workspace can be rebuilt from seed and index. */
#ifndef HBS_SIGN_H
#define HBS_SIGN_H

#include "hbs.h"

#ifdef __cplusplus
extern "C" {
#endif

/* An opaque descriptor of a scheme and its hashes. It is separate from hbs_verifier, so that a
 * verifier links no signing code. */
typedef struct hbs_signing hbs_signing;

/* The sets of one hash. A program that names one of these links no other hash. */
extern const hbs_signing hbs_lms_sha256_signing, hbs_lms_shake256_signing;
extern const hbs_signing hbs_xmss_sha256_signing, hbs_xmss_sha512_signing,
    hbs_xmss_shake128_signing, hbs_xmss_shake256_signing;
extern const hbs_signing hbs_slh_sha256_signing; /* the SHA2 sets with n = 16 */
extern const hbs_signing hbs_slh_shake256_signing;

/* The SHA2 sets with n = 24 or 32, which use both SHA-256 and SHA-512. */
extern const hbs_signing hbs_slh_sha512_signing;

/* Every set of a family. These link all of its hashes, including those for research. */
extern const hbs_signing hbs_lms_signing, hbs_xmss_signing, hbs_slh_signing, hbs_sphincs256_signing;

#define HBS_MAX_SEED_BYTES 1088

/* The random bytes that make a key:
 *
 *   LMS, HSS           SEED || I of the top tree
 *   XMSS, XMSS^MT      SK_SEED || SK_PRF || PUB_SEED
 *   SLH-DSA, SPHINCS+  SK.seed || SK.prf || PK.seed
 *   SPHINCS-256        its whole secret key
 *
 * An SLH-DSA or SPHINCS+ signer also takes the standard's secret key, which is the seed and then
 * PK.root. It checks that root before it signs. */
size_t hbs_seed_bytes(const hbs_params *params);

bool hbs_is_stateful(const hbs_params *params);

/* A stateful key makes exactly 2^height signatures. A stateless key picks each leaf from 2^height,
 * and weakens as its count of signatures approaches that number. */
unsigned hbs_total_height(const hbs_params *params);

hbs_index hbs_index_from_u64(uint64_t value);

/* Receives the signature's bytes in order. False ends the signature with HBS_IO. */
typedef struct {
    bool (*write)(void *context, const uint8_t *bytes, size_t size);
    void *context;
} hbs_sink;

/* `reserve` picks an index above every earlier one and records it as used. It returns true only
 * once that record would survive a power cut. It must write all 32 bytes of `index`. */
typedef struct {
    bool (*reserve)(void *context, hbs_index *index);
    void *context;
} hbs_store;

/* `fill` gives bytes from a cryptographic generator, or returns false. */
typedef struct {
    bool (*fill)(void *context, uint8_t *out, size_t size);
    void *context;
} hbs_random;

/* What one signature needs besides the message. Each family reads only its own fields. */
typedef struct {
    hbs_store store;    /* for a stateful key */
    hbs_random random;  /* SLH-DSA and SPHINCS+ hedge each signature with n random bytes, */
    bool deterministic; /* unless this is set */
    hbs_mode mode;
} hbs_sign_request;

/* `report` is optional. It gets the number of leaves just made, and returns false to cancel. */
typedef struct {
    bool (*report)(void *context, uint32_t leaves);
    void *context;
} hbs_progress;

/* How a stateful signer finds the next authentication path. All give the same signatures. */
typedef enum {
    HBS_TRAVERSAL_NONE = 0, /* recomputes the nodes that change: up to a whole tree */
    HBS_TRAVERSAL_BDS = 1,  /* a few KB; about h/2 leaves for every signature */
    HBS_TRAVERSAL_CACHE = 2 /* keeps every node; no leaves within a tree */
} hbs_traversal;

/* The size of the workspace for a traversal. It is 0 if the descriptor cannot sign with `params`,
 * and SIZE_MAX if this machine cannot address that much. The signer uses the fastest traversal that
 * fits its workspace. With a size between BDS and CACHE, it caches the upper nodes. */
size_t hbs_sign_work_bytes(const hbs_signing *signing, const hbs_params *params,
                           hbs_traversal traversal);

/* Only this signer may use the workspace until hbs_signer_close. Everything else is copied. */
typedef struct {
    const hbs_signing *signing;
    const hbs_params *params;
    const uint8_t *seed;
    size_t seed_bytes;
    hbs_progress progress;
    void *work;
    size_t work_bytes;
} hbs_signer_request;

/* An open signer must not be moved or copied. Calls on a copy give HBS_BAD_CALL, and so do calls on
 * a signer whose workspace has been reused. Its fields are private. */
typedef struct {
    const hbs_signing *signing;
    hbs_params params;
    void *work;
    size_t work_bytes;
    hbs_status status;
    bool in_message;
    bool has_signed;
    hbs_index last;
} hbs_signer;

/* Does no hashing. Trees are built by the first call that needs them. */
hbs_status hbs_signer_open(hbs_signer *signer, const hbs_signer_request *request);

/* Key generation: builds the top tree. `size` must be hbs_public_key_bytes. */
hbs_status hbs_signer_public_key(hbs_signer *signer, uint8_t *out, size_t size);

/* Optional: builds the trees for `index` now, so that signing need not. A stateless key ignores
 * `index`. */
hbs_status hbs_signer_load(hbs_signer *signer, const hbs_index *index);

/* Writes one signature. A stateful key first reserves an index, which stays used even if the
 * signature then fails. */
hbs_status hbs_sign(hbs_signer *signer, const hbs_sink *sink, const hbs_sign_request *request,
                    const uint8_t *message, size_t size);

/* The streaming form. The stateless schemes read the message twice, and refuse if it changed:
 *
 *     hbs_sign_init(&signer, &request);
 *     do {
 *         ...hbs_sign_update for each chunk...
 *     } while (hbs_sign_again(&signer));
 *     status = hbs_sign_final(&signer, &sink);
 *
 * No byte reaches the sink before hbs_sign_final, which also returns any earlier failure. */
hbs_status hbs_sign_init(hbs_signer *signer, const hbs_sign_request *request);
void hbs_sign_update(hbs_signer *signer, const uint8_t *chunk, size_t size);
bool hbs_sign_again(hbs_signer *signer);
hbs_status hbs_sign_final(hbs_signer *signer, const hbs_sink *sink);

/* Optional, after hbs_sign_init on a stateful key: writes the start of the signature, which does
 * not depend on the message and is all that hbs_verify_init reads. With it, one pass over a message
 * can both sign and verify. hbs_sign_final still writes the whole signature. */
hbs_status hbs_sign_head(const hbs_signer *signer, const hbs_sink *sink);

/* Wipes the workspace, which holds a copy of the seed. */
void hbs_signer_close(hbs_signer *signer);

#ifdef __cplusplus
}
#endif

#endif
