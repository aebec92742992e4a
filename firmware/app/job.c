#include "app/job.h"

#include "app/console.h"
#include "app/hex.h"
#include "app/input.h"
#include "app/reply.h"
#include "util/text.h"

#define REPORTS_PER_SECOND 4
#define POLLS_PER_SECOND 100

job job_begin(const port_facts *facts) {
    port_cycles_restart();
    return (job){.facts = facts, .memory = {.base = facts->memory}};
}

void *job_take(job *self, size_t size) {
    size_t used = self->memory.used;
    if (!self->failed && size > self->facts->memory_bytes - used) {
        reply_out_of_memory(size > SIZE_MAX - used ? SIZE_MAX : used + size,
                            self->facts->memory_bytes);
        self->failed = true;
    }
    return self->failed ? NULL : hbs_arena_take(&self->memory, size);
}

/* This is rate-limited, because serving USB uses much stack and repainting the stack is slow. A
 * `total` of 0 sends no progress report. */
static __attribute__((noinline)) bool attend_to_host(job *self, uint64_t done, uint64_t total) {
    uint64_t now = port_cycles();
    bool timed = self->facts->counts_cycles;
    bool report = total > 0 && (now >= self->next_report || !timed);
    if (timed && !report && now < self->next_poll) {
        return true;
    }
    meter_save_stack(&self->meter);
    if (report) {
        reply_begin("progress");
        reply_number("done", done);
        reply_number("total", total);
        reply_end();
        self->next_report = port_cycles() + self->facts->clock_hz / REPORTS_PER_SECOND;
    }
    bool go_on = !input_cancel_requested();
    meter_restore_stack(&self->meter);
    self->next_poll = port_cycles() + self->facts->clock_hz / POLLS_PER_SECOND;
    return go_on;
}

bool job_progress(void *self, uint64_t done, uint64_t total) {
    job *running = self;
    meter_pause(&running->meter);
    bool go_on = attend_to_host(running, done, total);
    meter_resume(&running->meter);
    return go_on;
}

bool job_poll(void *self) {
    return job_progress(self, 0, 0);
}

static void begin_talk(job *self) {
    meter_pause(&self->meter);
    meter_save_stack(&self->meter);
}

static void end_talk(job *self) {
    meter_restore_stack(&self->meter);
    meter_resume(&self->meter);
}

static void begin_chunk(const char *word, const char *field, size_t offset) {
    reply_begin(word);
    reply_text("part", field);
    reply_number("offset", offset);
}

static bool receive(uint8_t *out, size_t size) {
    const console_line *line = console_read();
    if (line->cancelled) {
        reply_status(HBS_CANCELLED, NULL);
    } else if (line->fault != NULL) {
        reply_error("line", line->fault, NULL);
    } else if (!hbs_is_word(line->words[0], "data")) {
        reply_error("cancelled", "a command came in place of data", line->words[0]);
        console_unread();
    } else if (line->count != 2 || !hex_decode(out, size, line->words[1])) {
        reply_error("argument", "data takes exactly the bytes asked for, in hex", NULL);
    } else {
        return true;
    }
    return false;
}

bool job_fetch(job *self, uint8_t *out, const char *field, size_t offset, size_t size) {
    begin_talk(self);
    for (size_t done = 0; done < size && !self->failed; done += JOB_CHUNK_BYTES) {
        size_t chunk = hbs_min(JOB_CHUNK_BYTES, size - done);
        begin_chunk("need", field, offset + done);
        reply_number("bytes", chunk);
        reply_end();
        self->failed = !receive(out + done, chunk);
    }
    end_talk(self);
    return !self->failed;
}

uint8_t *job_fetch_all(job *self, const char *field, size_t size) {
    uint8_t *bytes = job_take(self, size);
    return job_fetch(self, bytes, field, 0, size) ? bytes : NULL;
}

bool job_stream_message(job *self, size_t size, void (*absorb)(void *, const uint8_t *, size_t),
                        void *context) {
    static uint8_t chunk[JOB_CHUNK_BYTES]; /* not on the stack, which is being measured */
    for (size_t offset = 0, taken; offset < size; offset += taken) {
        taken = hbs_min(sizeof chunk, size - offset);
        if (!job_fetch(self, chunk, "message", offset, taken)) {
            return false;
        }
        absorb(context, chunk, taken);
    }
    return true;
}

void job_output(job *self, const char *field, size_t offset, const uint8_t *bytes, size_t size) {
    begin_talk(self);
    for (size_t done = 0; done < size; done += JOB_CHUNK_BYTES) {
        begin_chunk("output", field, offset + done);
        reply_hex("data", bytes + done, hbs_min(JOB_CHUNK_BYTES, size - done));
        reply_end();
    }
    end_talk(self);
}

void job_end_reply(const job *self, size_t work_bytes) {
    if (self->facts->counts_cycles) {
        reply_number("cycles", self->meter.cycles);
    }
    reply_number("stack", self->meter.stack_bytes);
    reply_number("work", work_bytes);
    reply_end();
}

void job_fail(job *self, hbs_status status, const char *culprit) {
    if (!self->failed) {
        reply_status(status, culprit);
    }
    self->failed = true;
}
