#include "app/device_key.h"

#include "api/params.h"
#include "app/keys/entropy.h"
#include "app/reply.h"
#include "hbs_catalog.h"

#define RECORD_HOLDS(field, bytes) (sizeof(((key_record *)NULL)->field) >= (bytes))
_Static_assert(RECORD_HOLDS(algorithm, HBS_NAME_BYTES) && RECORD_HOLDS(seed, HBS_MAX_SEED_BYTES) &&
                   RECORD_HOLDS(public_key, HBS_MAX_PUBLIC_KEY_BYTES),
               "a key outgrows the flash format");

/* The key whose signer is open. Every device_key is at the start of the free RAM. */
static device_key *warm;

void device_key_forget(void) {
    if (warm != NULL) {
        hbs_signer_close(&warm->signing.signer);
        warm = NULL;
    }
}

void device_key_refuse(device_key *key, const char *code, const char *message) {
    reply_error(code, message, NULL);
    key->signing.job.failed = true;
}

static void refuse_flash(device_key *key) {
    device_key_refuse(key, "flash",
                      "the flash did not take a write: it is write-protected or worn out, or the "
                      "supply is below 2.7 V");
}

static bool succeeded(device_key *key, hbs_status status) {
    if (status != HBS_OK) {
        job_fail(&key->signing.job, status, NULL);
    }
    return !key->signing.job.failed;
}

static key_state load(device_key *key) {
    key_state state = key_store_load(key->flash, &key->record);
    if (state != KEY_READY) {
        return state;
    }
    if (hbs_params_from_name(&key->signing.params, key->record.algorithm) != HBS_OK) {
        return KEY_NEWER;
    }
    journal index = key_journal(key->flash, &key->record);
    return journal_count(&index, &key->used) == JOURNAL_OK ? KEY_READY : KEY_DAMAGED;
}

device_key *device_key_begin(const port_facts *facts) {
    if (facts->key_flash == NULL) {
        reply_error("random", "this chip has no random number generator, so it keeps no key",
                    facts->chip);
        return NULL;
    }
    job begun = job_begin(facts);
    device_key *key = job_take(&begun, sizeof *key);
    if (key != NULL) {
        key->signing.job = begun;
        key->flash = facts->key_flash;
        key->state = load(key);
    }
    return key;
}

void device_key_end(device_key *key) {
    if (key->state != KEY_READY) {
        device_key_forget();
    }
    hbs_wipe(&key->record, sizeof key->record);
}

uint64_t device_key_capacity(const device_key *key) {
    unsigned height = hbs_total_height(&key->signing.params);
    return height < 64 ? UINT64_C(1) << height : UINT64_MAX;
}

/* The signer gets as much RAM as it can use, leaving room for a context string. */
bool device_key_open_signer(device_key *key) {
    signing_job *self = &key->signing;
    const hbs_signing *signing = hbs_signing_for(&self->params, HBS_KERNELS_TUNED);
    size_t taken = self->job.memory.used + hbs_aligned(HBS_MAX_CONTEXT_BYTES);
    size_t room = hbs_max(self->job.facts->memory_bytes, taken) - taken;
    size_t least = hbs_sign_work_bytes(signing, &self->params, HBS_TRAVERSAL_NONE);
    size_t most = hbs_sign_work_bytes(signing, &self->params, HBS_TRAVERSAL_CACHE);
    hbs_signer_request request = {
        .signing = signing,
        .params = &self->params,
        .seed = key->record.seed,
        .seed_bytes = key->record.seed_bytes,
        .progress = signing_progress(self),
        .work_bytes = hbs_max(least, hbs_min(most, room - room % HBS_WORK_ALIGN)),
    };
    request.work = job_take(&self->job, request.work_bytes);
    if (request.work != NULL && warm == NULL &&
        succeeded(key, hbs_signer_open(&self->signer, &request))) {
        warm = key;
    }
    return !self->job.failed;
}

bool device_key_generate(device_key *key) {
    key_record *record = &key->record;
    hbs_shape shape = hbs_shape_of(&key->signing.params);
    device_key_forget();
    key_record_init(record);
    hbs_params_name(record->algorithm, &key->signing.params);
    record->seed_bytes = (uint32_t)shape.seed_bytes;
    record->public_key_bytes = (uint32_t)shape.public_key_bytes;
    if (!entropy_fill(record->seed, shape.seed_bytes)) {
        device_key_refuse(key, "random",
                          "the random number generator failed its checks, or has no clock because "
                          "the crystal did not start");
        return false;
    }
    signing_expect_keygen(&key->signing);
    if (!device_key_open_signer(key) ||
        !succeeded(key, hbs_signer_public_key(&key->signing.signer, record->public_key,
                                              shape.public_key_bytes))) {
        return false;
    }
    if (!key_store_save(key->flash, record) || load(key) != KEY_READY) {
        refuse_flash(key);
        return false;
    }
    key->state = KEY_READY;
    return true;
}

bool device_key_erase(device_key *key) {
    device_key_forget();
    if (!key_store_erase(key->flash)) {
        refuse_flash(key);
        return false;
    }
    key->state = KEY_NONE;
    return true;
}

static bool reserve_index(void *context, hbs_index *index) {
    device_key *key = context;
    meter *running = &key->signing.job.meter;
    journal store = key_journal(key->flash, &key->record);
    meter_pause(running);
    journal_status status = journal_reserve(&store, &key->index, device_key_capacity(key));
    meter_resume(running);
    if (status == JOURNAL_FLASH_FAILED) {
        refuse_flash(key);
    } else if (status != JOURNAL_OK) {
        device_key_refuse(key, "flash", "the key's count changed while it was being read");
    }
    *index = hbs_index_from_u64(key->index);
    return status == JOURNAL_OK;
}

static bool take_random(void *context, uint8_t *out, size_t size) {
    (void)context;
    return entropy_fill(out, size);
}

bool device_key_sign(device_key *key, const hbs_mode *mode, size_t message_bytes) {
    signing_job *self = &key->signing;
    uint32_t sample;
    hbs_sign_request request = {
        .store = {reserve_index, key},
        .random = {take_random, NULL},
        .deterministic = !port_random(&sample, 1), /* FIPS 205's fallback if the RNG fails */
        .mode = *mode,
    };
    /* Build the trees before reserving the index, so that cancelling wastes no leaf. */
    hbs_index next = hbs_index_from_u64(key->used);
    signing_expect_signature(self);
    meter_start(&self->job);
    hbs_status status = hbs_signer_load(&self->signer, &next);
    if (status == HBS_OK) {
        status = signing_run(self, &request, message_bytes);
    }
    meter_stop(&self->job);
    if (!succeeded(key, status)) {
        device_key_forget();
    }
    return !self->job.failed;
}
