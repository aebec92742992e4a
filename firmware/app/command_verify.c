/* Verifies a signature that the host streams. Only one chunk of it is in RAM at a time. */
#include "app/commands.h"
#include "app/options.h"
#include "app/reply.h"
#include "hbs_catalog.h"
#include "util/text.h"

typedef struct {
    job job;
    uint32_t key_bytes, signature_bytes, message_bytes, kernels;
    mode_options mode;
    hbs_verification verification;
    size_t window_offset, window_bytes;
    uint8_t window[JOB_CHUNK_BYTES]; /* the signature chunk that was fetched last */
} remote_check;

static bool read_signature(void *context, size_t offset, uint8_t *out, size_t size) {
    remote_check *check = context;
    while (size > 0) {
        if (offset < check->window_offset || offset >= check->window_offset + check->window_bytes) {
            check->window_offset = offset;
            check->window_bytes = hbs_min(sizeof check->window, check->signature_bytes - offset);
            if (!job_fetch(&check->job, check->window, "signature", offset, check->window_bytes)) {
                return false;
            }
        }
        size_t skipped = offset - check->window_offset;
        size_t taken = hbs_min(size, check->window_bytes - skipped);
        memcpy(out, check->window + skipped, taken);
        out += taken;
        offset += taken;
        size -= taken;
    }
    return true;
}

static bool read_options(remote_check *check, const console_line *line) {
    const option options[] = {
        {"key=", .value = &check->key_bytes, .required = true},
        {"signature=", .value = &check->signature_bytes, .required = true},
        {"message=", .value = &check->message_bytes, .required = true},
        {"kernels=", .value = &check->kernels, .names = options_kernels},
        MODE_OPTIONS(check->mode),
    };
    return options_read(line, 2, options, HBS_COUNT(options));
}

/* Fetches the key and the mode, and resolves the parameter set. */
static bool read_request(remote_check *check, hbs_verify_request *request, hbs_params *params,
                         const char *algorithm) {
    char buffer[2 * HBS_NAME_BYTES]; /* the next input line overwrites `algorithm` */
    hbs_text copy = hbs_text_in(buffer, sizeof buffer);
    hbs_put(&copy, algorithm);
    const char *name = hbs_is_word(algorithm, "auto") ? NULL : buffer;

    /* Check the name before fetching anything. Without a key, a good name gives HBS_KEY_LENGTH. */
    hbs_status status = hbs_params_for_key(params, name, NULL, 0);
    if (status == HBS_KEY_LENGTH && check->key_bytes <= HBS_MAX_PUBLIC_KEY_BYTES &&
        mode_fetch(&check->job, &request->mode, &check->mode)) {
        request->public_key = job_fetch_all(&check->job, "key", check->key_bytes);
    }
    if (request->public_key != NULL) {
        status = hbs_params_for_key(params, name, request->public_key, check->key_bytes);
    }
    if (status != HBS_OK) {
        job_fail(&check->job, status, name);
    }
    return status == HBS_OK;
}

static void absorb(void *verification, const uint8_t *chunk, size_t size) {
    hbs_verify_update(verification, chunk, size);
}

static hbs_status run(remote_check *check, const hbs_verify_request *request) {
    meter_start(&check->job);
    if (hbs_verify_init(&check->verification, request) == HBS_OK &&
        !job_stream_message(&check->job, check->message_bytes, absorb, &check->verification)) {
        return HBS_IO;
    }
    hbs_status status = hbs_verify_final(&check->verification);
    meter_stop(&check->job);
    return status;
}

void command_verify(const console_line *line, const port_facts *facts) {
    remote_check check = {.job = job_begin(facts)};
    hbs_params params;
    hbs_verify_request request = {.params = &params};
    if (!read_options(&check, line) || !read_request(&check, &request, &params, line->words[1])) {
        return;
    }
    request.verifier = hbs_verifier_for(&params, (hbs_kernel_choice)check.kernels);
    request.public_key_bytes = check.key_bytes;
    request.signature = (hbs_source){check.signature_bytes, read_signature, &check};
    request.work_bytes = hbs_verify_work_bytes(request.verifier, &params) +
                         (request.mode.prehash == NULL ? 0 : HBS_PREHASH_WORK_BYTES);
    request.work = job_take(&check.job, request.work_bytes);

    hbs_status status = run(&check, &request);
    if (status == HBS_OK || status == HBS_INVALID) {
        reply_begin("verdict");
        reply_text("valid", status == HBS_OK ? "yes" : "no");
        job_end_reply(&check.job, request.work_bytes);
    } else {
        job_fail(&check.job, status, NULL);
    }
}
