#include "app/reply.h"

#include "app/crc32.h"
#include "app/hex.h"
#include "app/port.h"
#include "hbs_catalog.h"
#include "util/bytes.h"
#include "util/text.h"

#define MAX_CULPRIT 48

static char line[640];
static hbs_text text;
static uint32_t sequence;

void reply_begin(const char *word) {
    text = hbs_text_in(line, sizeof line);
    hbs_put(&text, word);
}

static void put_key(const char *key) {
    hbs_put_char(&text, ' ');
    hbs_put(&text, key);
    hbs_put_char(&text, '=');
}

/* The protocol has no escapes, so characters that could end a value are replaced. */
static void put_plain(const char *value, size_t most) {
    for (; *value != '\0' && most > 0; value++, most--) {
        bool plain = *value >= ' ' && *value <= '~' && *value != '"';
        hbs_put_char(&text, (char)(plain ? *value : '?'));
    }
    hbs_put(&text, *value == '\0' ? "" : "...");
}

void reply_text(const char *key, const char *value) {
    const char *quote = strchr(value, ' ') == NULL ? "" : "\"";
    put_key(key);
    hbs_put(&text, quote);
    put_plain(value, HBS_NAME_BYTES);
    hbs_put(&text, quote);
}

void reply_number(const char *key, uint64_t value) {
    put_key(key);
    hbs_put_number(&text, value);
}

void reply_hex(const char *key, const uint8_t *bytes, size_t size) {
    put_key(key);
    hex_put(&text, bytes, size);
}

void reply_end(void) {
    uint8_t checksum[4];
    reply_number("seq", sequence++);
    hbs_store32_be(checksum, crc32(line, (size_t)(text.at - line)));
    hbs_put(&text, " *");
    hex_put(&text, checksum, sizeof checksum);
    hbs_put(&text, "\r\n");
    port_write(line, (size_t)(text.at - line));
}

void reply_ready(void) {
    reply_begin("ready");
    reply_end();
}

void reply_error(const char *code, const char *message, const char *culprit) {
    reply_begin("error");
    reply_text("code", code);
    put_key("message");
    hbs_put_char(&text, '"');
    if (culprit != NULL) {
        put_plain(culprit, MAX_CULPRIT);
        hbs_put(&text, ": ");
    }
    hbs_put(&text, message);
    hbs_put_char(&text, '"');
    reply_end();
}

static const char *status_code(hbs_status status) {
    if (status >= HBS_NAME_UNKNOWN) {
        return "algorithm";
    }
    if (status >= HBS_KEY_LENGTH) {
        return "key";
    }
    if (status == HBS_EXHAUSTED || status == HBS_BAD_CALL || status >= HBS_BAD_MODE) {
        return "argument";
    }
    return status == HBS_CANCELLED ? "cancelled" : "failed";
}

void reply_status(hbs_status status, const char *culprit) {
    reply_error(status_code(status), hbs_status_text(status), culprit);
}

void reply_out_of_memory(size_t needed, size_t available) {
    char buffer[96];
    hbs_text message = hbs_text_in(buffer, sizeof buffer);
    hbs_put(&message, needed == SIZE_MAX ? "this needs over " : "this needs ");
    hbs_put_number(&message, needed == SIZE_MAX ? SIZE_MAX / 2 : needed);
    hbs_put(&message, " bytes of RAM, and the board has ");
    hbs_put_number(&message, available);
    hbs_put(&message, " free");
    reply_error("memory", buffer, NULL);
}
