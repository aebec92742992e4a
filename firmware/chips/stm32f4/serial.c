/* USART2 on PA2 (TX) and PA3 (RX), polled: an interrupt would add to the cycles being counted. */
#include "chips/stm32f4/chip.h"
#include "chips/stm32f4/wait.h"
#include "usb/cdc.h"

#include <libopencm3/stm32/gpio.h>
#include <libopencm3/stm32/rcc.h>
#include <libopencm3/stm32/usart.h>

#define BAUD 115200

/* A byte takes 87 microseconds. */
#define BYTE_MILLISECONDS 2

void serial_start(void) {
    rcc_periph_clock_enable(RCC_GPIOA);
    rcc_periph_clock_enable(RCC_USART2);
    rcc_periph_reset_pulse(RST_USART2);
    gpio_set_af(GPIOA, GPIO_AF7, GPIO2 | GPIO3);
    /* The pull-up keeps an unplugged RX line from floating. */
    gpio_mode_setup(GPIOA, GPIO_MODE_AF, GPIO_PUPD_PULLUP, GPIO2 | GPIO3);
    usart_set_baudrate(USART2, BAUD);
    usart_set_databits(USART2, 8);
    usart_set_parity(USART2, USART_PARITY_NONE);
    usart_set_stopbits(USART2, USART_STOPBITS_1);
    usart_set_flow_control(USART2, USART_FLOWCONTROL_NONE);
    usart_set_mode(USART2, USART_MODE_TX_RX);
    usart_enable(USART2);
}

void serial_stop(void) {
    wait_for(&USART_SR(USART2), USART_SR_TC, USART_SR_TC, BYTE_MILLISECONDS);
    wait_milliseconds(BYTE_MILLISECONDS); /* for the LF after a command's CR */
    usart_disable(USART2);
}

int serial_poll(void) {
    uint32_t status = USART_SR(USART2);
    if ((status & (USART_SR_RXNE | USART_SR_ORE)) == 0) {
        return PORT_NOTHING;
    }
    /* Reading SR and then DR also clears the error flags (section 30.6.1). */
    int byte = usart_recv(USART2) & 0xff;
    /* An overrun loses the later bytes, and leaves the first in DR (section 30.3.3). */
    bool spoiled = status & USART_SR_FE || (status & USART_SR_ORE && byte != PORT_CTRL_C);
    return spoiled ? PORT_GARBLED : byte;
}

void serial_write(const char *text, size_t size) {
    for (size_t i = 0; i < size; i++) {
        if (!wait_for(&USART_SR(USART2), USART_SR_TXE, USART_SR_TXE, BYTE_MILLISECONDS)) {
            return;
        }
        usart_send(USART2, (uint8_t)text[i]);
        cdc_service();
    }
}
