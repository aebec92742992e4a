/* The benchmark firmware. It runs one command at a time, and ends each answer with "ready". */
#include "app/commands.h"
#include "app/device_key.h"
#include "app/reply.h"
#include "util/bytes.h"
#include "util/text.h"

static void command_help(const console_line *line, const port_facts *facts);

static const struct {
    const char *word;
    void (*run)(const console_line *line, const port_facts *facts);
    const char *usage;
    bool needs_free_ram; /* so the device key's trees must be wiped first */
} commands[] = {
    {"hello", command_hello, HELLO_USAGE, false},
    {"clock", command_clock, CLOCK_USAGE, false},
    {"help", command_help, "help (for example, type: bench LMS-SHA256-H5-W4 keygen)", false},
    {"bench", command_bench, BENCH_USAGE, true},
    {"verify", command_verify, VERIFY_USAGE, true},
    {"keygen", command_keygen, KEYGEN_USAGE, true},
    {"sign", command_sign, SIGN_USAGE, true},
    {"key", command_key, KEY_USAGE, false},
};

static void command_help(const console_line *line, const port_facts *facts) {
    (void)line;
    (void)facts;
    for (size_t i = 0; i < HBS_COUNT(commands); i++) {
        reply_begin("help");
        reply_text("usage", commands[i].usage);
        reply_end();
    }
}

static void answer(const console_line *line, const port_facts *facts) {
    if (line->cancelled) {
        return;
    }
    if (line->fault != NULL) {
        reply_error("line", line->fault, NULL);
        return;
    }
    for (size_t i = 0; i < HBS_COUNT(commands); i++) {
        if (hbs_is_word(line->words[0], commands[i].word)) {
            if (commands[i].needs_free_ram) {
                device_key_forget();
            }
            commands[i].run(line, facts);
            return;
        }
    }
    reply_error("command", "unknown command; type help", line->words[0]);
}

int main(void) {
    const port_facts *facts = port_init();
    hello_say(facts, 0);
    for (;;) {
        reply_ready();
        answer(console_read_command(), facts);
    }
}
