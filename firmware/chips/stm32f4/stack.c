#include "app/port.h"

#define PAINT 0x5ac3a53cU

extern uint32_t stack_bottom[], stack_top[];

void port_stack_paint(void) {
    uint32_t *in_use;
    __asm__ __volatile__("mov %0, sp" : "=r"(in_use));
    for (volatile uint32_t *word = stack_bottom; word < in_use; word++) {
        *word = PAINT;
    }
}

uintptr_t port_stack_low(void) {
    const volatile uint32_t *word = stack_bottom;
    while (word < stack_top && *word == PAINT) {
        word++;
    }
    return (uintptr_t)word;
}
