/* The order of calls and the sticky status, for every scheme. */
#include "schemes/verifier.h"
#include "util/arena.h"

size_t hbs_verify_work_bytes(const hbs_verifier *verifier, const hbs_params *params) {
    return verifier == NULL ? 0 : verifier->scheme->work_bytes(verifier, params);
}

static hbs_status start(const hbs_verify_request *request) {
    size_t needed = hbs_verify_work_bytes(request->verifier, request->params);
    if (needed == 0) {
        return HBS_UNSUPPORTED;
    }
    if (!request->verifier->scheme->has_modes && !hbs_mode_is_plain(&request->mode)) {
        return HBS_BAD_MODE;
    }
    needed += request->mode.prehash == NULL ? 0 : HBS_PREHASH_WORK_BYTES;
    if (!hbs_work_fits(request->work, request->work_bytes, needed)) {
        return HBS_WORKSPACE;
    }
    return request->verifier->scheme->init(request);
}

hbs_status hbs_verify_init(hbs_verification *verification, const hbs_verify_request *request) {
    verification->status = start(request);
    verification->verifier = verification->status == HBS_OK ? request->verifier : NULL;
    verification->work = request->work;
    return verification->status;
}

void hbs_verify_update(hbs_verification *verification, const uint8_t *chunk, size_t size) {
    if (verification->verifier != NULL && size > 0) {
        verification->verifier->scheme->update(verification->work, chunk, size);
    }
}

hbs_status hbs_verify_final(hbs_verification *verification) {
    const hbs_verifier *verifier = verification->verifier;
    if (verifier == NULL) {
        /* A zeroed or finished object also holds HBS_OK, which must not read as "valid". */
        return verification->status == HBS_OK ? HBS_BAD_CALL : verification->status;
    }
    verification->verifier = NULL;
    verification->status = verifier->scheme->final(verification->work);
    return verification->status;
}

hbs_status hbs_verify(const hbs_verify_request *request, const uint8_t *message, size_t size) {
    hbs_verification verification;
    hbs_verify_init(&verification, request);
    hbs_verify_update(&verification, message, size);
    return hbs_verify_final(&verification);
}
