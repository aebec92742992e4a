/* A computation for the host. It reports progress and moves bulk data in bounded chunks. The meter
 * excludes the time and stack of that communication. */
#ifndef FIRMWARE_APP_JOB_H
#define FIRMWARE_APP_JOB_H

#include "app/meter.h"
#include "app/port.h"
#include "util/arena.h"

#define JOB_CHUNK_BYTES 128

typedef struct {
    meter meter; /* first, so that a job can be a meter's `self` */
    const port_facts *facts;
    hbs_arena memory;
    uint64_t next_report, next_poll;
    bool failed; /* an error reply has been sent */
} job;

job job_begin(const port_facts *facts);

/* Allocates from the free RAM. On failure it sends an error reply and returns NULL. */
void *job_take(job *self, size_t size);

/* These keep the link alive, and return false to cancel. `self` is a job. */
bool job_progress(void *self, uint64_t done, uint64_t total);
bool job_poll(void *self);

/* Asks the host for bytes of a field, such as "key". The protocol names the field in `part=`. */
bool job_fetch(job *self, uint8_t *out, const char *field, size_t offset, size_t size);

/* Allocates room for a whole field, and fetches it. */
uint8_t *job_fetch_all(job *self, const char *field, size_t size);

/* Passes the message to `absorb`, chunk by chunk. */
bool job_stream_message(job *self, size_t size, void (*absorb)(void *, const uint8_t *, size_t),
                        void *context);

void job_output(job *self, const char *field, size_t offset, const uint8_t *bytes, size_t size);

/* Adds cycles, stack and workspace to the current reply, and ends it. */
void job_end_reply(const job *self, size_t work_bytes);

/* Sends the status as an error reply, unless one has been sent already. */
void job_fail(job *self, hbs_status status, const char *culprit);

#endif
