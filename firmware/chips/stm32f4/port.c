#include "chips/stm32f4/chip.h"

#include <libopencm3/cm3/cortex.h>
#include <libopencm3/cm3/nvic.h>
#include <libopencm3/cm3/scb.h>
#include <libopencm3/cm3/vector.h>
#include <libopencm3/stm32/dbgmcu.h>
#include <libopencm3/stm32/memorymap.h>
#include <string.h>

extern uint8_t free_start[], free_end[];

static port_facts facts;

/* Start the USART last, because it can buffer only one byte while the rest starts. */
static void start_peripherals(void) {
    facts.counts_cycles = cycles_init();
    facts.has_usb = facts.has_usb || usb_start(&facts);
    serial_start();
}

const port_facts *port_init(void) {
    /* ST's boot loader can start the image without a reset, with interrupts of its own. */
    cm_disable_interrupts();
    SCB_VTOR = (uintptr_t)&vector_table;

    const chip_table *chip = chip_identify();
    facts.board = board.name;
    facts.chip = chip->name;
    facts.key_flash = chip->has_rng ? key_flash() : NULL;
    facts.memory = free_start;
    facts.memory_bytes = (uintptr_t)free_end - (uintptr_t)free_start;
    /* A machine without a device id, such as QEMU, has no system memory to read either. */
    if (DBGMCU_IDCODE != 0) {
        memcpy(facts.unique_id, (const void *)DESIG_UNIQUE_ID_BASE, sizeof facts.unique_id);
    }
    clock_init(&facts, chip);
    start_peripherals();
    return &facts;
}

bool port_clock_detaches_usb(uint32_t mhz) {
    return facts.has_usb && clock_restarts_pll(mhz);
}

void port_set_clock(uint32_t mhz) {
    serial_stop();
    if (port_clock_detaches_usb(mhz)) {
        usb_stop();
        facts.has_usb = false;
    }
    clock_set(&facts, mhz);
    start_peripherals();
}

/* Reset on a fault, so that the host sees a new hello and can report it. The fault may be a stack
 * overflow, so reload the stack pointer first. */
__attribute__((naked)) void hard_fault_handler(void) {
    __asm__("ldr r0, =stack_top\n mov sp, r0\n b scb_reset_system");
}

/* The crystal has stopped. */
void nmi_handler(void) {
    scb_reset_system();
}
