#include "bench/host_meter.h"

#define PAINT UINT32_C(0x5ac3a53c)
#ifdef __x86_64__
#define PAINTED_WORDS 6144 /* the widest kernels use more than 8 KB */
#else
#define PAINTED_WORDS 2048
#endif
#define CALLS_PER_REPORT 65536

/* Fills the stack that the workload will use, and returns its lowest address. */
static __attribute__((noinline)) uintptr_t paint_stack(void) {
    volatile uint32_t below[PAINTED_WORDS];
    for (size_t i = 0; i < PAINTED_WORDS; i++) {
        below[i] = PAINT;
    }
    volatile uintptr_t lowest = (uintptr_t)below;
    return lowest; /* NOLINT(clang-analyzer-core.StackAddressEscape) */
}

static void save_stack(hbs_host_meter *self) {
    uintptr_t low = self->painted;
    while (low < self->stack_base && *(const volatile uint32_t *)low == PAINT) {
        low += sizeof(uint32_t);
    }
    self->stack_bytes = hbs_max(self->stack_bytes, self->stack_base - low);
}

static void start(void *context) {
    hbs_host_meter *self = context;
    self->nanoseconds(); /* the first call may use the dynamic linker's deep stack */
    self->stack_base = (uintptr_t)__builtin_frame_address(0);
    self->painted = paint_stack();
    self->started = self->nanoseconds();
}

static uint64_t stop(void *context) {
    hbs_host_meter *self = context;
    uint64_t elapsed = self->nanoseconds() - self->started;
    save_stack(self);
    self->stack_base = self->painted = 0;
    return elapsed;
}

static bool progress(void *context, uint64_t done, uint64_t total) {
    hbs_host_meter *self = context;
    if (100 * done >= (self->percent + 1) * total || ++self->quiet_calls == CALLS_PER_REPORT) {
        uint64_t paused = self->nanoseconds();
        self->percent = 100 * done / total;
        self->quiet_calls = 0;
        save_stack(self);
        self->report(done, total);
        paint_stack();
        self->started += self->nanoseconds() - paused;
    }
    return true;
}

hbs_meter hbs_host_meter_hooks(hbs_host_meter *meter) {
    return (hbs_meter){.start = start, .stop = stop, .progress = progress, .context = meter};
}
