#include "bootloader/console.h"

#include <libopencm3/stm32/gpio.h>
#include <libopencm3/stm32/rcc.h>
#include <libopencm3/stm32/usart.h>

#define HSI_HZ 16000000
#define BAUD 115200

void console_start(void) {
    rcc_periph_clock_enable(RCC_GPIOA);
    rcc_periph_clock_enable(RCC_USART2);
    gpio_set_af(GPIOA, GPIO_AF7, GPIO2);
    gpio_mode_setup(GPIOA, GPIO_MODE_AF, GPIO_PUPD_NONE, GPIO2);
    USART_BRR(USART2) = (HSI_HZ + BAUD / 2) / BAUD;
    USART_CR1(USART2) = USART_CR1_UE | USART_CR1_TE;
}

void console_text(const char *text) {
    for (; *text != '\0'; text++) {
        usart_send_blocking(USART2, (uint8_t)*text);
    }
}

void console_number(const char *before, uint32_t number, const char *after) {
    char digits[sizeof "4294967295"] = {0};
    char *first = digits + sizeof digits - 1;
    do {
        *--first = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    console_text(before);
    console_text(first);
    console_text(after);
}

void console_stop(void) {
    while ((USART_SR(USART2) & USART_SR_TC) == 0) {
    }
    rcc_periph_reset_pulse(RST_USART2);
    rcc_periph_reset_pulse(RST_GPIOA);
    rcc_periph_clock_disable(RCC_USART2);
    rcc_periph_clock_disable(RCC_GPIOA);
}
