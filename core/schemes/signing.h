/* What a scheme supplies to hbs_signer. Every scheme's workspace starts with an hbs_builder. */
#ifndef HBS_BASE_SIGN_H
#define HBS_BASE_SIGN_H

#include "base/verify.h"
#include "base/writer.h"

/* The calls may assume a complete set that the descriptor covers. */
typedef struct {
    bool has_modes;
    bool (*covers)(const hbs_signing *signing, const hbs_params *params);
    size_t (*work_bytes)(const hbs_signing *signing, const hbs_params *params,
                         hbs_traversal traversal);
    void (*open)(const hbs_signer_request *request);
    hbs_status (*public_key)(hbs_signer *signer, uint8_t *out);
    hbs_status (*load)(hbs_signer *signer, const hbs_index *index);
    /* These sign at the index that was loaded last. `again` is NULL where one pass will do. */
    hbs_status (*init)(hbs_signer *signer, const hbs_sign_request *request);
    void (*update)(hbs_signer *signer, const uint8_t *chunk, size_t size);
    bool (*again)(hbs_signer *signer);
    void (*head)(const hbs_signer *signer, hbs_writer *writer); /* NULL unless stateful */
    void (*final)(hbs_signer *signer, hbs_writer *writer);
} hbs_sign_scheme;

struct hbs_signing {
    const hbs_sign_scheme *scheme;
    const hbs_sign_kernels *const *kernels; /* the best first, then NULL */
};

/* The descriptor's kernels of an id, or NULL. */
const hbs_sign_kernels *hbs_signing_kernels(const hbs_signing *signing, unsigned id);

/* HBS_OK for a signer that is open and not within a message. */
hbs_status hbs_signer_check_idle(const hbs_signer *signer);

#endif
