/* The core as a filter, for tests in JavaScript to run under the sanitizers. Every buffer has its
 * exact size on the heap, so that one byte too many is caught.
 *
 *   primitive NAME SPLIT DATA OUTPUT_BYTES         ->  STATUS OUTPUT
 *   verify ALGORITHM KEY MESSAGE SIGNATURE MODE    ->  STATUS
 *   keygen ALGORITHM SEED                          ->  STATUS KEY
 *   sign ALGORITHM SEED INDEX RANDOM MESSAGE MODE  ->  STATUS KEY SIGNATURE
 *
 * Bytes are written as "x" and hex digits. MODE is the context, a pre-hash or "-", and 1 for the
 * internal mode or 0.
 *
 * If LEAFSIGN_KERNELS is set, only the kernels of that name are used, or else the portable ones.
 * The exit status is 3 if this processor has none of them. */
#include "hbs_catalog.h"
#include "primitives.h"
#include "schemes/signing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    uint8_t *data;
    size_t size;
} bytes;

static bytes allocate(size_t size) {
    return (bytes){malloc(size), size}; /* NOLINT(clang-analyzer-optin.portability.UnixAPI) */
}

static const char *next_word(void) {
    return strtok(NULL, " \n");
}

static size_t next_number(void) {
    return strtoul(next_word(), NULL, 10);
}

static bytes next_bytes(void) {
    const char *hex = next_word() + 1;
    bytes decoded = allocate(strlen(hex) / 2);
    for (size_t i = 0; i < decoded.size; i++) {
        char pair[3] = {hex[2 * i], hex[2 * i + 1]};
        decoded.data[i] = (uint8_t)strtoul(pair, NULL, 16);
    }
    return decoded;
}

static void print_and_free(bytes output, hbs_status status) {
    printf(" ");
    for (size_t i = 0; status == HBS_OK && i < output.size; i++) {
        printf("%02x", output.data[i]);
    }
    free(output.data);
}

static hbs_mode next_mode(void) {
    bytes context = next_bytes();
    hbs_mode mode = {.context = context.data, .context_bytes = context.size};
    const char *prehash = next_word();
    if (strcmp(prehash, "-") != 0 && hbs_prehash_from_name(&mode.prehash, prehash) != HBS_OK) {
        abort();
    }
    mode.internal = next_number() == 1;
    return mode;
}

static const char *forced;

static bool is_forced(const hbs_kernels *kernels) {
    const hbs_lane_hooks *hooks = hbs_lane_hooks_of(kernels);
    return hooks != NULL && strcmp(hooks->name, forced) == 0 &&
           hbs_kernels_serve(kernels, kernels->id);
}

static const hbs_signing *signing_for(const hbs_params *params) {
    static const hbs_sign_kernels *list[64];
    static hbs_signing signing = {.kernels = list};
    const hbs_signing *tuned = hbs_signing_for(params, HBS_KERNELS_TUNED);
    if (forced == NULL) {
        return tuned;
    }
    size_t count = 0;
    for (const hbs_sign_kernels *const *each = tuned->kernels; *each != NULL; each++) {
        if (is_forced((*each)->base)) {
            list[count++] = *each;
        }
    }
    const hbs_sign_kernels *const *rest = hbs_signing_for(params, HBS_KERNELS_PORTABLE)->kernels;
    while ((list[count++] = *rest++) != NULL) {
    }
    signing.scheme = tuned->scheme;
    return &signing;
}

static const hbs_verifier *verifier_for(const hbs_params *params) {
    static const hbs_kernels *list[64];
    static hbs_verifier verifier = {.kernels = list};
    const hbs_verifier *tuned = hbs_verifier_for(params, HBS_KERNELS_TUNED);
    if (forced == NULL) {
        return tuned;
    }
    size_t count = 0;
    for (const hbs_sign_kernels *const *each = signing_for(params)->kernels; *each != NULL;
         each++) {
        list[count++] = (*each)->base;
    }
    list[count] = NULL;
    verifier.scheme = tuned->scheme;
    return &verifier;
}

static bool force_kernels(const char *name) {
    forced = name;
    return name == NULL || strcmp(name, "portable") == 0 ||
           is_forced(signing_for(&(hbs_params){.family = HBS_SLH_DSA})->kernels[0]->base);
}

static void run_named_primitive(void) {
    const char *name = next_word();
    size_t split = next_number();
    bytes data = next_bytes(), output = allocate(next_number());
    bool known = run_primitive(name, data.data, data.size, split, output.data, output.size);
    hbs_status status = known ? HBS_OK : HBS_UNSUPPORTED;
    printf("%d", status);
    print_and_free(output, status);
    free(data.data);
}

static void run_verify(void) {
    const char *name = next_word();
    bytes key = next_bytes(), message = next_bytes(), signature = next_bytes();
    hbs_mode mode = next_mode();
    hbs_params params;
    hbs_status status = hbs_params_for_key(&params, name, key.data, key.size);
    if (status == HBS_OK) {
        const hbs_verifier *verifier = verifier_for(&params);
        bytes work = allocate(hbs_verify_work_bytes(verifier, &params) +
                              (mode.prehash == NULL ? 0 : HBS_PREHASH_WORK_BYTES));
        hbs_verify_request request = {
            .verifier = verifier,
            .params = &params,
            .public_key = key.data,
            .public_key_bytes = key.size,
            .signature = hbs_memory_source(signature.data, signature.size),
            .mode = mode,
            .work = work.data,
            .work_bytes = work.size,
        };
        status = hbs_verify(&request, message.data, message.size);
        free(work.data);
    }
    printf("%d", status);
    free(key.data);
    free(message.data);
    free(signature.data);
    free((void *)mode.context);
}

static bool give_bytes(void *context, uint8_t *out, size_t size) {
    memcpy(out, ((bytes *)context)->data, size);
    return true;
}

static bool give_index(void *context, hbs_index *index) {
    return give_bytes(context, index->bytes, sizeof *index);
}

static hbs_status sign_next_words(hbs_signer *signer, uint8_t *signature) {
    hbs_sink sink = hbs_cursor_sink(&signature);
    bytes index = next_bytes(), random = next_bytes(), message = next_bytes();
    hbs_sign_request request = {
        {give_index, &index}, {give_bytes, &random}, random.size == 0, next_mode()};
    hbs_status status = hbs_sign(signer, &sink, &request, message.data, message.size);
    free(index.data);
    free(random.data);
    free(message.data);
    free((void *)request.mode.context);
    return status;
}

static void run_signer(bool sign) {
    hbs_params params;
    hbs_status status = hbs_params_from_name(&params, next_word());
    if (status != HBS_OK) {
        printf("%d", status);
        return;
    }
    const hbs_signing *signing = signing_for(&params);
    bytes seed = next_bytes();
    bytes work = allocate(hbs_sign_work_bytes(signing, &params, HBS_TRAVERSAL_NONE));
    bytes key = allocate(hbs_public_key_bytes(&params));
    bytes signature = allocate(sign ? hbs_signature_bytes(&params) : 0);
    hbs_signer_request request = {
        .signing = signing,
        .params = &params,
        .seed = seed.data,
        .seed_bytes = seed.size,
        .work = work.data,
        .work_bytes = work.size,
    };
    hbs_signer signer;
    status = hbs_signer_open(&signer, &request);
    if (status == HBS_OK && sign) {
        status = sign_next_words(&signer, signature.data);
    }
    if (status == HBS_OK) {
        status = hbs_signer_public_key(&signer, key.data, key.size);
    }
    hbs_signer_close(&signer);
    printf("%d", status);
    print_and_free(key, status);
    print_and_free(signature, status);
    free(seed.data);
    free(work.data);
}

int main(void) {
    static char line[1 << 20];
    if (!force_kernels(getenv("LEAFSIGN_KERNELS"))) {
        return 3;
    }
    while (fgets(line, sizeof line, stdin) != NULL) {
        const char *command = strtok(line, " \n");
        if (strcmp(command, "primitive") == 0) {
            run_named_primitive();
        } else if (strcmp(command, "verify") == 0) {
            run_verify();
        } else {
            run_signer(strcmp(command, "sign") == 0);
        }
        printf("\n");
        if (fflush(stdout) != 0) {
            return 1;
        }
    }
    return 0;
}
