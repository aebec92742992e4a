/* Both links and the passing of time, driven by lines on standard input. These are read only when
 * the firmware polls. Each is "WORD NUMBER HEX":
 *
 *     reset     setup 0 HEX     out EP HEX     in EP     cancel EP     usart 0 HEX     wait MS */
#include "machine.h"

#include "app/hex.h"
#include "chips/stm32f4/chip.h"
#include "usb/cdc.h"
#include "usb/timer.h"
#include "usb_driver.h"

#include <assert.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define POLLS_BEFORE_SLEEP 1000

static uint32_t now;
static uint8_t usart[4096];
static size_t usart_first, usart_end;

static void obey(char *line) {
    char *after_word = strchr(line, ' '), *hex;
    assert(after_word != NULL);
    *after_word = '\0';
    uint32_t number = (uint32_t)strtoul(after_word + 1, &hex, 10);
    uint8_t bytes[512];
    size_t size = strlen(++hex) / 2;
    bool decoded = size <= sizeof bytes && hex_decode(bytes, size, hex);
    assert(decoded);

    if (strcmp(line, "reset") == 0) {
        sim_usb_reset();
    } else if (strcmp(line, "setup") == 0) {
        sim_usb_setup(bytes);
    } else if (strcmp(line, "out") == 0) {
        sim_usb_out(number, bytes, size);
    } else if (strcmp(line, "in") == 0) {
        sim_usb_in(number);
    } else if (strcmp(line, "cancel") == 0) {
        sim_usb_cancel(number);
    } else if (strcmp(line, "wait") == 0) {
        now += number;
    } else {
        for (size_t i = 0; i < size; i++) {
            usart[usart_end++ % sizeof usart] = bytes[i];
        }
    }
}

static void read_a_line(void) {
    static char line[1100];
    static size_t length;
    static unsigned silent_polls;
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    while (poll(&input, 1, ++silent_polls > POLLS_BEFORE_SLEEP) > 0) {
        silent_polls = 0;
        if (length == sizeof line || read(STDIN_FILENO, &line[length], 1) != 1) {
            exit(0);
        }
        if (line[length++] == '\n') {
            line[length - 1] = '\0';
            length = 0;
            obey(line);
            return;
        }
    }
}

static bool has_event(void) {
    read_a_line();
    return sim_usb_has_event();
}

void links_start(port_facts *facts) {
    cdc_start(&sim_usb_driver, has_event, facts);
    facts->has_usb = true;
}

void links_stop(void) {
    cdc_stop();
}

int serial_poll(void) {
    return usart_first == usart_end ? PORT_NOTHING : usart[usart_first++ % sizeof usart];
}

void serial_write(const char *text, size_t size) {
    sim_say("usart", text, size);
}

uint32_t wait_now(void) {
    return now;
}

bool wait_is_over(uint32_t since, uint32_t milliseconds) {
    return now - since > milliseconds;
}

void wait_milliseconds(uint32_t milliseconds) {
    now += milliseconds;
}
