/* The commands for the key that lives on the board. */
#include "app/commands.h"
#include "app/device_key.h"
#include "app/hex.h"
#include "app/keys/digest.h"
#include "app/options.h"
#include "app/reply.h"
#include "hbs_catalog.h"
#include "util/bytes.h"
#include "util/text.h"

#define ID_BYTES 8

static const struct {
    const char *name;
    const char *meaning;
} states[] = {
    [KEY_NONE] = {"none", "the board has no key: generate one"},
    [KEY_READY] = {"ready", "the board already has a key: erase it first"},
    [KEY_DAMAGED] = {"damaged", "the key or its count is damaged, so it can only be erased"},
    [KEY_NEWER] = {"newer", "a later release made the key: flash that release, or erase the key"},
};

static bool require(device_key *key, key_state wanted) {
    if (key->state != wanted) {
        device_key_refuse(key, "state", states[key->state].meaning);
    }
    return key->state == wanted;
}

/* The key's id: the first bytes of the public key's SHA-256. */
static void id_of(uint8_t id[ID_BYTES], const key_record *record) {
    digest_of(id, ID_BYTES, record->public_key, record->public_key_bytes);
}

static void add_counts(const device_key *key) {
    uint64_t capacity = device_key_capacity(key);
    reply_number("height", hbs_total_height(&key->signing.params));
    reply_number("used", key->used);
    if (capacity < UINT64_MAX) {
        reply_number("left", key->used < capacity ? capacity - key->used : 0);
    }
}

static void report(device_key *key) {
    const key_record *record = &key->record;
    if (key->state == KEY_READY) {
        job_output(&key->signing.job, "key", 0, record->public_key, record->public_key_bytes);
    }
    reply_begin("key");
    reply_text("state", states[key->state].name);
    if (key->state == KEY_READY) {
        uint8_t id[ID_BYTES];
        id_of(id, record);
        reply_text("algorithm", record->algorithm);
        reply_hex("id", id, sizeof id);
        if (hbs_is_stateful(&key->signing.params)) {
            add_counts(key);
        }
    }
    reply_end();
}

static void show(device_key *key, const console_line *line) {
    if (options_read(line, 2, NULL, 0)) {
        report(key);
    }
}

static void generate(device_key *key, const console_line *line) {
    if (line->count != 3) {
        reply_error("argument", "usage: key generate ALGORITHM", NULL);
        return;
    }
    if (!require(key, KEY_NONE)) {
        return;
    }
    hbs_status status = hbs_params_from_name(&key->signing.params, line->words[2]);
    if (status != HBS_OK) {
        reply_status(status, line->words[2]);
    } else if (device_key_generate(key)) {
        report(key);
    }
}

static void sign(device_key *key, const console_line *line) {
    uint32_t message_bytes;
    mode_options wanted = {0};
    const option options[] = {{"message=", .value = &message_bytes, .required = true},
                              MODE_OPTIONS(wanted)};
    if (!options_read(line, 2, options, HBS_COUNT(options)) || !require(key, KEY_READY)) {
        return;
    }
    bool stateful = hbs_is_stateful(&key->signing.params);
    hbs_mode mode;
    if (stateful && key->used >= device_key_capacity(key)) {
        device_key_refuse(key, "exhausted", "the key has made all of its signatures");
    } else if (device_key_open_signer(key) && mode_fetch(&key->signing.job, &mode, &wanted) &&
               device_key_sign(key, &mode, message_bytes)) {
        reply_begin("done");
        if (stateful) {
            reply_number("index", key->index);
        }
        job_end_reply(&key->signing.job, key->signing.signer.work_bytes);
    }
}

static bool names_key(const char *word, const device_key *key) {
    if (key->state != KEY_READY) {
        return hbs_is_word(word, states[key->state].name);
    }
    uint8_t given[ID_BYTES], id[ID_BYTES];
    id_of(id, &key->record);
    return hex_decode(given, sizeof given, word) && memcmp(given, id, sizeof id) == 0;
}

static void erase(device_key *key, const console_line *line) {
    if (line->count != 3 || !names_key(line->words[2], key)) {
        reply_error("argument",
                    "nothing was erased: name the key by its id, or by its state if it has none",
                    NULL);
    } else if (device_key_erase(key)) {
        report(key);
    }
}

static const struct {
    const char *word;
    void (*run)(device_key *key, const console_line *line);
} actions[] = {{"status", show}, {"generate", generate}, {"sign", sign}, {"erase", erase}};

static const char *action_name(unsigned choice) {
    return choice < HBS_COUNT(actions) ? actions[choice].word : NULL;
}

void command_key(const console_line *line, const port_facts *facts) {
    uint32_t choice;
    if (line->count < 2) {
        reply_error("argument", "usage: " KEY_USAGE, NULL);
    } else if (options_choose(&choice, action_name, line->words[1])) {
        device_key *key = device_key_begin(facts);
        if (key != NULL) {
            actions[choice].run(key, line);
            device_key_end(key);
        }
    }
}
