/* What the benchmark firmware needs from the machine under it. */
#ifndef FIRMWARE_APP_PORT_H
#define FIRMWARE_APP_PORT_H

#include "app/keys/flash.h"

#define PORT_MAX_CLOCKS 3

typedef struct {
    const char *board;
    const char *chip;
    const char *oscillator; /* "hse", or "hsi" if the crystal or the PLL did not start */
    uint32_t clock_hz;
    uint32_t wait_states;
    uint32_t clocks_mhz[PORT_MAX_CLOCKS]; /* that the chip offers, rising */
    size_t clock_count;
    bool has_usb;
    uint8_t unique_id[12];
    bool counts_cycles;
    const flash_device *key_flash; /* NULL on a chip that cannot make a key */
    uint8_t *memory;               /* free for workspaces */
    size_t memory_bytes;
} port_facts;

/* Starts the machine. The facts last for ever. */
const port_facts *port_init(void);

/* Takes one of `clocks_mhz`, and updates the facts. */
void port_set_clock(uint32_t mhz);
/* Whether that would make USB detach and attach again. */
bool port_clock_detaches_usb(uint32_t mhz);

typedef enum {
    PORT_USART,
    PORT_USB
} port_link;

#define PORT_CTRL_C 0x03
#define PORT_NOTHING (-1)
#define PORT_GARBLED (-2) /* a byte was lost or damaged on the wire */

/* The next byte from either link. A Ctrl-C comes through even if bytes after it were lost. This
 * also keeps USB alive, and waits only while a host is setting that up. */
int port_poll(port_link *from);

/* Output goes to the USART until this says otherwise. */
void port_answer_on(port_link link);
void port_write(const char *text, size_t size);

/* Raw numbers from a hardware generator. False if there is none, or it fails its checks. */
bool port_random(uint32_t *words, size_t count);

void port_cycles_restart(void);
uint64_t port_cycles(void);

/* Fills the stack below the caller with a pattern. */
void port_stack_paint(void);
/* The lowest address at which the pattern is gone. */
uintptr_t port_stack_low(void);

#endif
