/* A signing job, with a key from the host or from flash. */
#ifndef FIRMWARE_APP_SIGNING_H
#define FIRMWARE_APP_SIGNING_H

#include "app/job.h"
#include "hbs_sign.h"

typedef struct {
    job job;
    hbs_params params;
    hbs_signer signer;
    size_t written;
    uint64_t leaves, total_leaves;
} signing_job;

/* A progress callback that reports to the host. It points to the job, which must not move. */
hbs_progress signing_progress(signing_job *self);

/* These reset the progress count and set its total. */
void signing_expect_keygen(signing_job *self);
void signing_expect_signature(signing_job *self);

/* Fetches the message, and sends the signature. */
hbs_status signing_run(signing_job *self, const hbs_sign_request *request, size_t message_bytes);

#endif
