/* Measures the cycles and stack of a computation, excluding communication with the host. */
#ifndef FIRMWARE_APP_METER_H
#define FIRMWARE_APP_METER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Initialise it to zeros. One meter can time many runs. */
typedef struct {
    bool running;
    uint64_t cycles;
    uint64_t since;
    uint32_t reading; /* the cost of reading the counter, which is subtracted */
    uintptr_t stack_base;
    size_t stack_bytes; /* the most in any run */
} meter;

/* The stack is counted from the caller's frame. `self` is a meter. */
void meter_start(void *self);
uint64_t meter_stop(void *self);

/* Call these around brief work that should not be counted. They do nothing between runs. */
void meter_pause(meter *self);
void meter_resume(meter *self);

/* While paused, call these around work whose stack use should not be counted. */
void meter_save_stack(meter *self);
void meter_restore_stack(const meter *self);

#endif
