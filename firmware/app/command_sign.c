/* Key generation and signing with a seed and an index from the host. The board stores neither:
 * these commands test the code on the chip and do not protect a key. */
#include "api/params.h"
#include "app/commands.h"
#include "app/options.h"
#include "app/reply.h"
#include "app/signing.h"
#include "hbs_catalog.h"
#include "util/text.h"

typedef struct {
    signing_job signing;
    uint32_t seed_bytes, message_bytes, index_bytes, random_bytes, deterministic, kernels;
    mode_options mode;
} remote_signer;

static void refuse_size(const char *key, size_t wanted, const char *alternative) {
    char buffer[80];
    hbs_text message = hbs_text_in(buffer, sizeof buffer);
    hbs_put_labelled(&message, "this set takes ", (uint32_t)wanted);
    hbs_put(&message, " bytes");
    hbs_put(&message, alternative);
    reply_error("argument", buffer, key);
}

/* The command accepts only the first `count` options. */
static bool read_command(remote_signer *remote, const console_line *line, size_t count) {
    const option options[] = {
        {"seed=", .value = &remote->seed_bytes, .required = true},
        {"kernels=", .value = &remote->kernels, .names = options_kernels},
        {"message=", .value = &remote->message_bytes, .required = true},
        {"index=", .value = &remote->index_bytes},
        {"random=", .value = &remote->random_bytes},
        {"deterministic=", .value = &remote->deterministic},
        MODE_OPTIONS(remote->mode),
    };
    if (!options_read(line, 2, options, hbs_min(count, HBS_COUNT(options)))) {
        return false;
    }
    hbs_status status = hbs_params_from_name(&remote->signing.params, line->words[1]);
    if (status != HBS_OK) {
        job_fail(&remote->signing.job, status, line->words[1]);
        return false;
    }
    hbs_shape shape = hbs_shape_of(&remote->signing.params);
    bool seed_fits = hbs_takes_seed(&shape, remote->seed_bytes);
    if (!seed_fits) {
        refuse_size("seed=", shape.seed_bytes, "");
    }
    return seed_fits;
}

/* Fetches the seed, and starts the meter. */
static void open_signer(remote_signer *remote) {
    const hbs_signing *signing =
        hbs_signing_for(&remote->signing.params, (hbs_kernel_choice)remote->kernels);
    hbs_signer_request request = {
        .signing = signing,
        .params = &remote->signing.params,
        .seed_bytes = remote->seed_bytes,
        .progress = signing_progress(&remote->signing),
        .work_bytes = hbs_sign_work_bytes(signing, &remote->signing.params, HBS_TRAVERSAL_NONE),
    };
    request.work = job_take(&remote->signing.job, request.work_bytes);
    request.seed = job_fetch_all(&remote->signing.job, "seed", remote->seed_bytes);
    meter_start(&remote->signing.job);
    if (!remote->signing.job.failed) {
        hbs_signer_open(&remote->signing.signer, &request);
    }
}

static void finish(remote_signer *remote, hbs_status status) {
    meter_stop(&remote->signing.job);
    if (status == HBS_OK) {
        reply_begin("done");
        job_end_reply(&remote->signing.job, remote->signing.signer.work_bytes);
    } else {
        job_fail(&remote->signing.job, status, NULL);
    }
    hbs_wipe(remote->signing.job.memory.base, remote->signing.job.memory.used);
}

void command_keygen(const console_line *line, const port_facts *facts) {
    remote_signer remote = {.signing.job = job_begin(facts)};
    if (!read_command(&remote, line, 2)) {
        return;
    }
    hbs_shape shape = hbs_shape_of(&remote.signing.params);
    uint8_t *key = job_take(&remote.signing.job, shape.public_key_bytes);
    signing_expect_keygen(&remote.signing);
    open_signer(&remote);
    hbs_status status = hbs_signer_public_key(&remote.signing.signer, key, shape.public_key_bytes);
    if (status == HBS_OK) {
        job_output(&remote.signing.job, "key", 0, key, shape.public_key_bytes);
    }
    finish(&remote, status);
}

static bool fetch_index(void *context, hbs_index *index) {
    remote_signer *remote = context;
    size_t size = remote->index_bytes;
    *index = (hbs_index){{0}};
    return job_fetch(&remote->signing.job, index->bytes + sizeof *index - size, "index", 0, size);
}

static bool fetch_random(void *context, uint8_t *out, size_t size) {
    remote_signer *remote = context;
    return job_fetch(&remote->signing.job, out, "random", 0, size);
}

void command_sign(const console_line *line, const port_facts *facts) {
    remote_signer remote = {.signing.job = job_begin(facts)};
    if (!read_command(&remote, line, SIZE_MAX)) {
        return;
    }
    hbs_shape shape = hbs_shape_of(&remote.signing.params);
    if (shape.stateful ? remote.index_bytes < 1 || remote.index_bytes > sizeof(hbs_index)
                       : remote.index_bytes != 0) {
        reply_error("argument",
                    "a stateful key needs index= of 1 to 32 bytes, and a stateless one none", NULL);
        return;
    }
    if (remote.random_bytes > 0 && (remote.deterministic || shape.random_bytes == 0)) {
        reply_error("argument", "random= is only for hedged SLH-DSA and SPHINCS+", NULL);
        return;
    }
    if (!remote.deterministic && remote.random_bytes != shape.random_bytes) {
        refuse_size("random=", shape.random_bytes, ", or deterministic=1");
        return;
    }
    hbs_sign_request request = {
        .store = {fetch_index, &remote},
        .random = {fetch_random, &remote},
        .deterministic = remote.deterministic != 0,
    };
    signing_expect_signature(&remote.signing);
    mode_fetch(&remote.signing.job, &request.mode, &remote.mode);
    open_signer(&remote);
    finish(&remote, signing_run(&remote.signing, &request, remote.message_bytes));
}
