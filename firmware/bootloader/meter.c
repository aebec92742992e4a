#include "bootloader/meter.h"

#include "app/port.h"
#include "bootloader/console.h"

#include <libopencm3/cm3/dwt.h>

extern uint32_t ram_end[];

static uint32_t image_found, signature_checked, image_checked;

void meter_start(void) {
    port_stack_paint();
    dwt_enable_cycle_counter();
    DWT_CYCCNT = 0;
}

void meter_image_found(void) {
    image_found = DWT_CYCCNT;
}

void meter_signature_checked(void) {
    signature_checked = DWT_CYCCNT;
}

void meter_image_checked(void) {
    image_checked = DWT_CYCCNT;
}

void meter_report(void) {
    console_number("boot: cycles=", DWT_CYCCNT, " ");
    console_number("signature=", signature_checked - image_found, " ");
    console_number("hashing=", image_checked - signature_checked, " ");
    console_number("ram=", (uintptr_t)ram_end - port_stack_low(), "\r\n");
}
