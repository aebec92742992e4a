/* A computation for the host: it reports progress, and moves bulk data in bounded chunks. The time
 * and stack that this takes are kept out of the meter. */
#ifndef FIRMWARE_BENCH_JOB_H
#define FIRMWARE_BENCH_JOB_H

#include "bench/meter.h"
#include "bench/port.h"
#include "util/arena.h"

#define JOB_CHUNK_BYTES 128

typedef struct {
    meter meter; /* first, so that a job can be a meter's `self` */
    const port_facts *facts;
    hbs_arena memory;
    uint64_t next_report, next_poll;
    bool failed; /* and the host has been told */
} job;

job job_begin(const port_facts *facts);

/* Some of the free RAM, or NULL after an error reply. */
void *job_take(job *self, size_t size);

/* These keep the link alive, and return false to cancel. `self` is a job. */
bool job_progress(void *self, uint64_t done, uint64_t total);
bool job_poll(void *self);

/* Asks the host for bytes of a part. */
bool job_fetch(job *self, uint8_t *out, const char *part, size_t offset, size_t size);

/* A whole part, in memory of its own. */
uint8_t *job_fetch_all(job *self, const char *part, size_t size);

/* Passes the message to `absorb`, chunk by chunk. */
bool job_stream_message(job *self, size_t size, void (*absorb)(void *, const uint8_t *, size_t),
                        void *context);

void job_output(job *self, const char *part, size_t offset, const uint8_t *bytes, size_t size);

/* Adds cycles, stack and workspace to the reply in hand, and ends it. */
void job_end_reply(const job *self, size_t work_bytes);

/* Replies with the status, unless the host has been told of its cause. */
void job_fail(job *self, hbs_status status, const char *culprit);

#endif
