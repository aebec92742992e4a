/* The sample application. Only its linker script is specific to the bootloader. */
#include "bootloader/console.h"
#include "bootloader/layout.h"
#include "util/bytes.h"

#include <libopencm3/cm3/scb.h>
#include <libopencm3/cm3/vector.h>

/* See docs/reference/layouts.md. */
#define VERSION_OFFSET 20

int main(void) {
    console_start();
    if (SCB_VTOR != (uintptr_t)&vector_table) {
        console_text("application: the vector table is not mine\r\n");
    }
    console_number("application: running version ", hbs_load32_be(image_slot + VERSION_OFFSET),
                   "\r\n");
    for (;;) {
        __asm__ __volatile__("wfi");
    }
}
