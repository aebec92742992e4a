/* An input is what a host sends to the firmware. Every answer is a whole line of ASCII, and the
 * board can always be taken over afterwards. */
#include "../firmware/host/machine.h"
#include "app/device_key.h"
#include "fuzz.h"

/* After a line the host is silent for this many polls, so that short work can finish. */
#define PATIENCE 40
#define OVERRUN 0xfe
/* A cancelled job polls on, with its chains standing still, up to its next leaf or run. */
#define MOST_CANCELS 100000

int firmware_main(void);

static const char hello[] = "hello tag=4242\n", greeting[] = " tag=4242 ", ready[] = "\nready ";

static struct {
    fuzz_input *input;
    size_t cancels, typed;
    const char *awaited;
    size_t matched;
    unsigned silence;
    char last;
} host;
static jmp_buf greeted;

void fuzz_prepare(void) {
    static const char *const talks[] = {
        "hello tag=1 *9bd8cbb6\r\nhelp\nclock full\nclock 96 tag=2\n",
        "bench LMS-SHA256_192-H5-W1 sign runs=2 traversal=cache kernels=portable counts=1\n",
        "bench SLH-DSA-SHA2-n16-h2-d2-a2-k2-w4 verify runs=1 tries=4\ndata 00000001\n",
        "bench XMSSMT-SHA2_4/2_192 load\nbench SHAKE256 compress runs=1\n",
        "verify SLH-DSA-SHA2-128s key=32 signature=2 message=1 context=1 prehash=SHA2-256\n"
        "data 0000000000000000000000000000000000000000000000000000000000000000\ndata 00\ndata 00\n",
        "verify auto key=48 signature=8 message=0\ndata 0000000a00000005"
        "00000000000000000000000000000000000000000000000000000000000000000000000000000000\n"
        "data 00000000\ndata 00000005\n",
        "keygen LMS-SHA256_192-H5-W1 seed=40\n"
        "data 00000000000000000000000000000000000000000000000000000000000000000000000000000000\n",
        "sign LMS-SHA256_192-H5-W1 seed=40 message=1 index=1\n"
        "data 00000000000000000000000000000000000000000000000000000000000000000000000000000000\n"
        "data 03\ndata ff\n",
        "key generate XMSS-SHA2_2_192+SIMPLE\nkey status\nkey sign message=1\ndata 00\n",
        "key generate SLH-DSA-SHA2-n16-h2-d2-a2-k2-w4\nkey sign message=0 internal=1\n"
        "key erase 0011223344556677\n",
    };
    for (size_t i = 0; i < HBS_COUNT(talks); i++) {
        fuzz_seed(&(fuzz_input){(const uint8_t *)talks[i], strlen(talks[i])}, 1);
    }
}

void links_start(port_facts *facts) {
    facts->has_usb = false;
}

void links_stop(void) {
}

void port_answer_on(port_link link) {
    (void)link;
}

static bool answered(void) {
    return host.awaited != NULL && host.awaited[host.matched] == '\0';
}

static void await(const char *text) {
    host.awaited = text;
    host.matched = host.last == text[0];
}

/* As docs/formats.md says: Ctrl-C until a `ready` comes, then `hello`. */
static int take_over(void) {
    if (host.awaited == NULL) {
        await(ready);
    }
    if (host.awaited == ready && !answered()) {
        assert_true(host.cancels++ < MOST_CANCELS);
        return PORT_CTRL_C;
    }
    if (hello[host.typed] != '\0') {
        await(greeting);
        return hello[host.typed++];
    }
    assert_true(answered() && host.last == '\n');
    longjmp(greeted, 1);
}

int port_poll(port_link *from) {
    *from = PORT_USART;
    if (host.silence > 0) {
        host.silence--;
        return PORT_NOTHING;
    }
    if (host.input->size == 0) {
        return take_over();
    }
    uint8_t byte = fuzz_byte(host.input);
    host.silence = byte == '\n' ? PATIENCE : 0;
    return byte == OVERRUN ? PORT_GARBLED : byte;
}

void port_write(const char *text, size_t size) {
    for (const char *at = text; at < text + size; host.last = *at++) {
        assert_true(host.last == '\r' ? *at == '\n' : *at == '\r' || (*at >= ' ' && *at <= '~'));
        if (host.awaited != NULL && !answered()) {
            host.matched =
                *at == host.awaited[host.matched] ? host.matched + 1 : *at == host.awaited[0];
        }
    }
}

void fuzz_one(fuzz_input *input) {
    memset(&host, 0, sizeof host);
    host.input = input;
    if (setjmp(greeted) == 0) {
        firmware_main();
    }
    device_key_forget();
}
