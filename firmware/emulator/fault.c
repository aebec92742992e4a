#include "fault.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "peripherals/usart.h"

void fault(const emu_board *board, uint32_t address, const char *format, ...) {
    char cause[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    usart_drain(board);
    (void)fprintf(stderr, "emulator: fault at PC 0x%08" PRIx32 ", address 0x%08" PRIx32 ": %s\n",
                  board->pc, address, cause);
    exit(1);
}

void fail(const char *format, ...) {
    char message[4096];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    (void)fprintf(stderr, "emulator: %s\n", message);
    exit(2);
}

void require_ok(uc_err error) {
    if (error != UC_ERR_OK) {
        fail("Unicorn: %s", uc_strerror(error));
    }
}

void *allocate(size_t size) {
    void *memory = calloc(1, size > 0 ? size : 1);
    if (memory == NULL) {
        fail("out of memory");
    }
    return memory;
}
