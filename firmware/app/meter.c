#include "app/meter.h"

#include "app/port.h"

void meter_pause(meter *self) {
    if (self->running) {
        self->cycles += port_cycles() - self->since - self->reading;
    }
}

void meter_resume(meter *self) {
    if (self->running) {
        self->since = port_cycles();
    }
}

void meter_save_stack(meter *self) {
    if (self->running) {
        uintptr_t low = port_stack_low();
        if (low < self->stack_base && self->stack_base - low > self->stack_bytes) {
            self->stack_bytes = self->stack_base - low;
        }
    }
}

void meter_restore_stack(const meter *self) {
    if (self->running) {
        port_stack_paint();
    }
}

/* Takes the minimum of a few tries, because the flash cache may be cold for the first. */
static uint32_t cycles_of_reading(void) {
    uint32_t least = UINT32_MAX;
    for (int i = 0; i < 3; i++) {
        uint32_t before = (uint32_t)port_cycles(), cycles = (uint32_t)port_cycles() - before;
        least = cycles < least ? cycles : least;
    }
    return least;
}

void meter_start(void *self) {
    meter *started = self;
    started->stack_base = (uintptr_t)__builtin_dwarf_cfa();
    started->cycles = 0;
    started->running = true;
    meter_restore_stack(started);
    started->reading = cycles_of_reading();
    meter_resume(started);
}

uint64_t meter_stop(void *self) {
    meter *stopped = self;
    meter_pause(stopped);
    meter_save_stack(stopped);
    stopped->running = false;
    return stopped->cycles;
}
