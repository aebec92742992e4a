/* Cycles and stack of a computation, without those of the talk with the host during it. */
#ifndef FIRMWARE_APP_METER_H
#define FIRMWARE_APP_METER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Starts as all zeros, and can time many runs. */
typedef struct {
    bool running;
    uint64_t cycles;
    uint64_t since;
    uint32_t reading; /* the cycles that it takes to read the counter, which are left out */
    uintptr_t stack_base;
    size_t stack_bytes; /* the most in any run */
} meter;

/* The stack is counted from the caller's frame. `self` is a meter. */
void meter_start(void *self);
uint64_t meter_stop(void *self);

/* Around anything brief that is not the computation. They do nothing between runs. */
void meter_pause(meter *self);
void meter_resume(meter *self);

/* Within a pause, around anything that goes deep into the stack. */
void meter_save_stack(meter *self);
void meter_restore_stack(const meter *self);

#endif
