/* The order of calls and the rules for indices, for every scheme. */
#include "api/sign.h"

#include "api/params.h"
#include "merkle/treehash.h"
#include "schemes/signing.h"
#include "util/arena.h"
#include "util/index.h"

static hbs_status check_params(const hbs_signing *signing, const hbs_params *params) {
    hbs_status status = hbs_params_check(params);
    if (status != HBS_OK) {
        return status;
    }
    return signing != NULL && signing->scheme->covers(signing, params) ? HBS_OK : HBS_UNSUPPORTED;
}

size_t hbs_sign_work_bytes(const hbs_signing *signing, const hbs_params *params,
                           hbs_traversal traversal) {
    if (check_params(signing, params) != HBS_OK) {
        return 0;
    }
    return signing->scheme->work_bytes(signing, params, traversal);
}

static hbs_status check_request(const hbs_signer_request *request) {
    if (request->params == NULL || request->seed == NULL) {
        return HBS_BAD_CALL;
    }
    hbs_status status = check_params(request->signing, request->params);
    if (status != HBS_OK) {
        return status;
    }
    hbs_shape shape = hbs_shape_of(request->params);
    if (!hbs_takes_seed(&shape, request->seed_bytes)) {
        return HBS_BAD_CALL;
    }
    size_t least = hbs_sign_work_bytes(request->signing, request->params, HBS_TRAVERSAL_NONE);
    return hbs_work_fits(request->work, request->work_bytes, least) ? HBS_OK : HBS_WORKSPACE;
}

hbs_status hbs_signer_open(hbs_signer *signer, const hbs_signer_request *request) {
    *signer = (hbs_signer){.status = check_request(request)};
    if (signer->status == HBS_OK) {
        signer->signing = request->signing;
        signer->params = *request->params;
        signer->work = request->work;
        signer->work_bytes = request->work_bytes;
        request->signing->scheme->open(request);
        ((hbs_builder *)signer->work)->owner = signer;
    }
    return signer->status;
}

/* A copy of a signer, or one whose workspace another signer has taken, could reuse leaves. */
static bool is_open(const hbs_signer *signer) {
    return signer->signing != NULL && ((const hbs_builder *)signer->work)->owner == signer;
}

static bool is_in_message(const hbs_signer *signer) {
    return signer->in_message && is_open(signer);
}

/* The status for a call that the signer's state does not allow: the earlier failure, if any. */
static hbs_status refusal(const hbs_signer *signer) {
    return signer->status == HBS_OK ? HBS_BAD_CALL : signer->status;
}

hbs_status hbs_signer_check_idle(const hbs_signer *signer) {
    return !is_open(signer) || signer->in_message ? refusal(signer) : HBS_OK;
}

hbs_status hbs_signer_public_key(hbs_signer *signer, uint8_t *out, size_t size) {
    hbs_status status = hbs_signer_check_idle(signer);
    if (status != HBS_OK) {
        return status;
    }
    if (size != hbs_public_key_bytes(&signer->params)) {
        return HBS_BAD_CALL;
    }
    return signer->signing->scheme->public_key(signer, out);
}

hbs_status hbs_signer_load(hbs_signer *signer, const hbs_index *index) {
    hbs_status status = hbs_signer_check_idle(signer);
    if (status != HBS_OK) {
        return status;
    }
    hbs_shape shape = hbs_shape_of(&signer->params);
    if (shape.stateful && !hbs_index_fits(index, shape.total_height)) {
        return HBS_EXHAUSTED;
    }
    return signer->signing->scheme->load(signer, index);
}

static hbs_status reserve_and_load(hbs_signer *signer, const hbs_store *store) {
    hbs_index index;
    /* No key has this index, so a store that leaves bytes unwritten fails. */
    memset(&index, 0xff, sizeof index);
    if (store->reserve == NULL) {
        return HBS_BAD_CALL;
    }
    if (!store->reserve(store->context, &index)) {
        return HBS_IO;
    }
    if (signer->has_signed && memcmp(&index, &signer->last, sizeof index) <= 0) {
        return HBS_INDEX_USED;
    }
    hbs_status status = hbs_signer_load(signer, &index);
    if (status == HBS_OK) {
        signer->last = index;
        signer->has_signed = true;
    }
    return status;
}

static hbs_status start_message(hbs_signer *signer, const hbs_sign_request *request) {
    const hbs_sign_scheme *scheme = signer->signing->scheme;
    if (!scheme->has_modes && !hbs_mode_is_plain(&request->mode)) {
        return HBS_BAD_MODE;
    }
    hbs_status status = hbs_is_stateful(&signer->params) ? reserve_and_load(signer, &request->store)
                                                         : scheme->load(signer, NULL);
    return status == HBS_OK ? scheme->init(signer, request) : status;
}

hbs_status hbs_sign_init(hbs_signer *signer, const hbs_sign_request *request) {
    if (!is_open(signer)) {
        return refusal(signer);
    }
    signer->in_message = false;
    signer->status = start_message(signer, request);
    signer->in_message = signer->status == HBS_OK;
    return signer->status;
}

void hbs_sign_update(hbs_signer *signer, const uint8_t *chunk, size_t size) {
    if (is_in_message(signer) && size > 0) {
        signer->signing->scheme->update(signer, chunk, size);
    }
}

bool hbs_sign_again(hbs_signer *signer) {
    return is_in_message(signer) && signer->signing->scheme->again != NULL &&
           signer->signing->scheme->again(signer);
}

static hbs_writer writer_to(const hbs_sink *sink) {
    return (hbs_writer){.sink = *sink, .status = sink->write == NULL ? HBS_BAD_CALL : HBS_OK};
}

hbs_status hbs_sign_head(const hbs_signer *signer, const hbs_sink *sink) {
    if (!is_in_message(signer) || signer->signing->scheme->head == NULL) {
        return refusal(signer);
    }
    hbs_writer writer = writer_to(sink);
    signer->signing->scheme->head(signer, &writer);
    return writer.status;
}

hbs_status hbs_sign_final(hbs_signer *signer, const hbs_sink *sink) {
    if (!is_in_message(signer)) {
        return refusal(signer);
    }
    signer->in_message = false;
    hbs_writer writer = writer_to(sink);
    signer->signing->scheme->final(signer, &writer);
    return writer.status;
}

hbs_status hbs_sign(hbs_signer *signer, const hbs_sink *sink, const hbs_sign_request *request,
                    const uint8_t *message, size_t size) {
    if (sink->write == NULL) {
        return HBS_BAD_CALL;
    }
    hbs_sign_init(signer, request);
    do {
        hbs_sign_update(signer, message, size);
    } while (hbs_sign_again(signer));
    return hbs_sign_final(signer, sink);
}

void hbs_signer_close(hbs_signer *signer) {
    if (signer->signing != NULL) {
        hbs_wipe(signer->work, signer->work_bytes);
    }
    *signer = (hbs_signer){0};
}
