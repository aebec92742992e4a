#include "app/signing.h"

#include "api/params.h"

static bool report_leaves(void *context, uint32_t leaves) {
    signing_job *self = context;
    self->leaves += leaves;
    uint64_t done = self->leaves < self->total_leaves ? self->leaves : self->total_leaves;
    return job_progress(&self->job, done, self->total_leaves);
}

hbs_progress signing_progress(signing_job *self) {
    return (hbs_progress){report_leaves, self};
}

void signing_expect_keygen(signing_job *self) {
    self->leaves = 0;
    self->total_leaves = UINT64_C(1) << hbs_shape_of(&self->params).top_height;
}

void signing_expect_signature(signing_job *self) {
    hbs_shape shape = hbs_shape_of(&self->params);
    signing_expect_keygen(self);
    self->total_leaves = shape.signing_leaves + (shape.stateful ? 0 : self->total_leaves);
}

static bool send_signature(void *context, const uint8_t *bytes, size_t size) {
    signing_job *self = context;
    job_output(&self->job, "signature", self->written, bytes, size);
    self->written += size;
    return true;
}

static void absorb(void *signer, const uint8_t *chunk, size_t size) {
    hbs_sign_update(signer, chunk, size);
}

hbs_status signing_run(signing_job *self, const hbs_sign_request *request, size_t message_bytes) {
    hbs_status status = hbs_sign_init(&self->signer, request);
    if (status != HBS_OK) {
        return status;
    }
    do {
        if (!job_stream_message(&self->job, message_bytes, absorb, &self->signer)) {
            return HBS_IO;
        }
    } while (hbs_sign_again(&self->signer));
    self->written = 0;
    return hbs_sign_final(&self->signer, &(hbs_sink){send_signature, self});
}
