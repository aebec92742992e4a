/* The hello and clock commands: the board's identity and its speed. */
#include "app/commands.h"
#include "app/input.h"
#include "app/options.h"
#include "app/reply.h"
#include "build_info.h"
#include "util/bytes.h"
#include "util/text.h"

#define PROTOCOL_VERSION 1

static void put_clocks(hbs_text *text, const port_facts *facts) {
    for (size_t i = 0; i < facts->clock_count; i++) {
        hbs_put_labelled(text, i == 0 ? "" : ",", facts->clocks_mhz[i]);
    }
}

void hello_say(const port_facts *facts, uint32_t tag) {
    char clocks[4 * PORT_MAX_CLOCKS];
    hbs_text list = hbs_text_in(clocks, sizeof clocks);
    put_clocks(&list, facts);

    reply_begin("hello");
    reply_text("firmware", "leafsign");
    reply_number("protocol", PROTOCOL_VERSION);
    reply_number("tag", tag);
    reply_text("board", facts->board);
    reply_text("chip", facts->chip);
    reply_hex("id", facts->unique_id, sizeof facts->unique_id);
    reply_number("clock", facts->clock_hz);
    reply_text("oscillator", facts->oscillator);
    reply_number("waits", facts->wait_states);
    reply_text("clocks", clocks);
    reply_text("link", input_link() == PORT_USB ? "usb" : "usart");
    reply_text("usb", facts->has_usb ? "yes" : "no");
    reply_text("rng", facts->key_flash != NULL ? "yes" : "no");
    reply_text("counter", facts->counts_cycles ? "cycles" : "none");
    reply_number("memory", facts->memory_bytes);
    reply_text("seeds", "fixed");
    reply_text("compiler", BUILD_COMPILER);
    reply_text("flags", BUILD_FLAGS);
    reply_text("commit", BUILD_COMMIT);
    reply_end();
}

static bool read_tag(uint32_t *tag, const console_line *line, size_t first) {
    const option options[] = {{"tag=", .value = tag}};
    *tag = 1;
    return options_read(line, first, options, HBS_COUNT(options));
}

void command_hello(const console_line *line, const port_facts *facts) {
    uint32_t tag;
    if (read_tag(&tag, line, 1)) {
        hello_say(facts, tag);
    }
}

static bool drops_this_link(uint32_t mhz) {
    return input_link() == PORT_USB && port_clock_detaches_usb(mhz);
}

/* "full" is the fastest clock that keeps the link. 0 means that the chip has no such clock. */
static uint32_t choose_clock(const char *word, const port_facts *facts) {
    uint32_t number = 0, chosen = 0;
    bool full = hbs_is_word(word, "full");
    bool numeric = hbs_take_number(&word, &number) && *word == '\0';
    for (size_t i = 0; i < facts->clock_count; i++) {
        uint32_t mhz = facts->clocks_mhz[i];
        if (full ? !drops_this_link(mhz) : numeric && mhz == number) {
            chosen = mhz;
        }
    }
    return chosen;
}

static void refuse_clock(const char *word, const port_facts *facts) {
    char buffer[80];
    hbs_text message = hbs_text_in(buffer, sizeof buffer);
    hbs_put(&message, "the clock must be full, or in MHz one of ");
    put_clocks(&message, facts);
    reply_error("argument", buffer, word);
}

void command_clock(const console_line *line, const port_facts *facts) {
    const char *word = line->count < 2 ? NULL : line->words[1];
    uint32_t tag, mhz = word == NULL ? 0 : choose_clock(word, facts);
    if (mhz == 0) {
        refuse_clock(word, facts);
        return;
    }
    if (!read_tag(&tag, line, 2)) {
        return;
    }
    if (drops_this_link(mhz)) {
        reply_error("detach", "USB restarts for this clock, which then stays: connect again", NULL);
        reply_ready();
    }
    port_set_clock(mhz);
    hello_say(facts, tag);
}
