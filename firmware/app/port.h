/* The interface between the benchmark firmware and the hardware. */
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
    uint32_t clocks_mhz[PORT_MAX_CLOCKS]; /* available clocks, in ascending order */
    size_t clock_count;
    bool has_usb;
    uint8_t unique_id[12];
    bool counts_cycles;
    const flash_device *key_flash; /* NULL on a chip that cannot make a key */
    uint8_t *memory;               /* free for workspaces */
    size_t memory_bytes;
} port_facts;

/* Initialises the hardware. The returned pointer stays valid. */
const port_facts *port_init(void);

/* Switches to one of `clocks_mhz`, and updates the facts. */
void port_set_clock(uint32_t mhz);
/* Whether switching to that clock makes USB detach and attach again. */
bool port_clock_detaches_usb(uint32_t mhz);

typedef enum {
    PORT_USART,
    PORT_USB
} port_link;

#define PORT_CTRL_C 0x03
#define PORT_NOTHING (-1)
#define PORT_GARBLED (-2) /* a byte was lost or damaged on the wire */

/* Returns the next byte from either link. A Ctrl-C is delivered even if later bytes were lost. This
 * also serves USB, and blocks only while a host is enumerating the device. */
int port_poll(port_link *from);

/* Selects the link for output. The default is the USART. */
void port_answer_on(port_link link);
void port_write(const char *text, size_t size);

/* Raw numbers from a hardware generator. False if there is none, or it fails its checks. */
bool port_random(uint32_t *words, size_t count);

void port_cycles_restart(void);
uint64_t port_cycles(void);

/* Fills the stack below the caller with a pattern. */
void port_stack_paint(void);
/* The lowest address at which the pattern was overwritten. */
uintptr_t port_stack_low(void);

#endif
