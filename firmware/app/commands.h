/* The commands. docs/reference/protocol.md describes them. */
#ifndef FIRMWARE_APP_COMMANDS_H
#define FIRMWARE_APP_COMMANDS_H

#include "app/console.h"
#include "app/mode.h"

#define HELLO_USAGE "hello [tag=N]"
#define CLOCK_USAGE "clock 24|full|MHZ [tag=N]"
#define BENCH_USAGE                                                                                \
    "bench ALGORITHM keygen|load|sign|sign-uncached|verify|compress|hash [runs=N] "                \
    "[traversal=none|bds|cache] [kernels=tuned|portable] [tries=BYTES] [counts=1]"
#define VERIFY_USAGE "verify ALGORITHM|auto key=BYTES signature=BYTES message=BYTES " MODE_USAGE
#define KEYGEN_USAGE "keygen ALGORITHM seed=BYTES"
#define SIGN_USAGE                                                                                 \
    "sign ALGORITHM seed=BYTES message=BYTES [index=BYTES] "                                       \
    "[random=BYTES|deterministic=1] " MODE_USAGE
#define KEY_USAGE "key status|generate ALGORITHM|erase ID|sign message=BYTES " MODE_USAGE

/* The reply echoes the tag, so a host can tell it from older output. Tag 0 means a reset. */
void hello_say(const port_facts *facts, uint32_t tag);

void command_hello(const console_line *line, const port_facts *facts);
void command_clock(const console_line *line, const port_facts *facts);
void command_bench(const console_line *line, const port_facts *facts);
void command_verify(const console_line *line, const port_facts *facts);
void command_keygen(const console_line *line, const port_facts *facts);
void command_sign(const console_line *line, const port_facts *facts);
void command_key(const console_line *line, const port_facts *facts);

#endif
