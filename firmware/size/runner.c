/* Runs a verifier that was linked and flashed on its own, over cases that were flashed too.
 *
 * It prints "status cycles stack workspace" for each case, and then "end". */
#include "app/meter.h"
#include "app/port.h"
#include "hbs_catalog.h"
#include "util/text.h"

#include <string.h>

#define JOB_ADDRESS 0x08040000
#define PAINT 0xa5
#define GUARD_BYTES 64

/* Each case is a name with its NUL, a key, a message, a signature and a context, then a word that
 * is 1 for the internal mode. Each field is preceded by its size and padded to whole words. */
typedef struct {
    hbs_status (*verify)(const hbs_verify_request *request, const uint8_t *message, size_t size);
    size_t (*work_bytes)(const hbs_verifier *verifier, const hbs_params *params);
    hbs_source (*memory_source)(const uint8_t *bytes, size_t size);
    const hbs_verifier *verifier;
    uint32_t case_count;
    uint32_t cases[];
} size_job;

static const uint8_t *next_field(const uint32_t **cursor, size_t *size) {
    const uint32_t *field = *cursor;
    *size = field[0];
    *cursor += 1 + (*size + 3) / 4;
    return (const uint8_t *)(field + 1);
}

static void report(const uint64_t figures[4]) {
    char line[96];
    hbs_text text = hbs_text_in(line, sizeof line);
    for (size_t i = 0; i < 4; i++) {
        hbs_put_number(&text, figures[i]);
        hbs_put(&text, i < 3 ? " " : "\n");
    }
    port_write(line, (size_t)(text.at - line));
}

static void run_case(const size_job *job, const uint32_t **cursor, uint8_t *work) {
    hbs_params params;
    hbs_verify_request request = {.verifier = job->verifier, .params = &params, .work = work};
    size_t size, message_bytes;
    const char *name = (const char *)next_field(cursor, &size);
    request.public_key = next_field(cursor, &request.public_key_bytes);
    const uint8_t *message = next_field(cursor, &message_bytes);
    const uint8_t *signature = next_field(cursor, &size);
    request.signature = job->memory_source(signature, size);
    request.mode.context = next_field(cursor, &request.mode.context_bytes);
    request.mode.internal = *next_field(cursor, &size) == 1;

    meter used = {0};
    hbs_status status =
        hbs_params_for_key(&params, name, request.public_key, request.public_key_bytes);
    if (status == HBS_OK) {
        request.work_bytes = job->work_bytes(job->verifier, &params);
        memset(work, PAINT, request.work_bytes + GUARD_BYTES);
        meter_start(&used);
        status = job->verify(&request, message, message_bytes);
        meter_stop(&used);
        for (size_t i = 0; i < GUARD_BYTES; i++) {
            status = work[request.work_bytes + i] == PAINT ? status : HBS_WORKSPACE;
        }
    }
    report((uint64_t[]){status, used.cycles, used.stack_bytes, request.work_bytes});
}

int main(void) {
    uint8_t *work = port_init()->memory;
    const size_job *job = (const size_job *)JOB_ADDRESS;
    const uint32_t *cursor = job->cases;
    port_cycles_restart();
    for (uint32_t i = 0; i < job->case_count; i++) {
        run_case(job, &cursor, work);
    }
    port_write("end\n", 4);
    for (;;) {
    }
}
