/* The two links to the host: the USART and USB. */
#include "chips/stm32f4/chip.h"
#include "usb/cdc.h"

static port_link answering;

int port_poll(port_link *from) {
    int byte;
    do {
        *from = PORT_USART;
        byte = serial_poll();
        if (byte == PORT_NOTHING) {
            *from = PORT_USB;
            byte = cdc_poll();
        }
    } while (byte == PORT_NOTHING && cdc_wants_attention());
    return byte;
}

void port_answer_on(port_link link) {
    answering = link;
}

void port_write(const char *text, size_t size) {
    (answering == PORT_USB ? cdc_write : serial_write)(text, size);
}
