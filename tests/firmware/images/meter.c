/* Meters work of a known cost, and prints "cycles stack" for each piece. */
#include "app/meter.h"
#include "app/port.h"
#include "chips/stm32f4/wait.h"
#include "util/text.h"

#include <libopencm3/stm32/timer.h>

#define CYCLES_PER_TICK 60000
#define TICKS_PER_SECOND 400

/* A turn takes 104 cycles: ten loads of nine registers, a subtraction and a taken branch. */
static __attribute__((noinline)) void spin(uint32_t turns) {
    __asm__ __volatile__("1: .rept 10\n ldm sp, {r1-r6, r8-r10}\n .endr\n subs %0, #1\n bne 1b"
                         : "+r"(turns)
                         :
                         : "r1", "r2", "r3", "r4", "r5", "r6", "r8", "r9", "r10", "cc");
}

/* The emulator skips such a wait, but only so long as the line is not silent. */
static void wait_ticks(uint32_t ticks) {
    TIM_EGR(TIM5) = TIM_EGR_UG;
    for (uint32_t until = TICKS_PER_SECOND; until <= ticks; until += TICKS_PER_SECOND) {
        port_write(" ", 1);
        while (wait_now() < until) {
        }
    }
}

static __attribute__((noinline)) void use_stack(size_t bytes) {
    volatile uint8_t *block = __builtin_alloca(bytes);
    block[0] = 0;
}

static void finish(meter *running) {
    char line[48];
    uint64_t cycles = meter_stop(running);
    hbs_text text = hbs_text_in(line, sizeof line);
    hbs_put_number(&text, cycles);
    hbs_put(&text, " ");
    hbs_put_number(&text, running->stack_bytes);
    hbs_put(&text, "\n");
    port_write(line, (size_t)(text.at - line));
}

int main(void) {
    meter long_run = {0}, paused = {0};
    port_init();

    timer_set_prescaler(TIM5, CYCLES_PER_TICK - 1);
    meter_start(&long_run);
    wait_ticks(180 * TICKS_PER_SECOND);
    finish(&long_run);

    meter_start(&paused);
    use_stack(1000);
    spin(1000);
    meter_pause(&paused);
    meter_save_stack(&paused);
    use_stack(3000);
    spin(5000);
    meter_restore_stack(&paused);
    meter_resume(&paused);
    spin(1000);
    finish(&paused);
    for (;;) {
    }
}
