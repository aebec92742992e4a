/* TIM5 keeps the time. */
#include "chips/stm32f4/wait.h"

#include <libopencm3/stm32/rcc.h>
#include <libopencm3/stm32/timer.h>

#define TICKS_PER_MILLISECOND 2

void wait_init(uint32_t timer_hz) {
    rcc_periph_clock_enable(RCC_TIM5);
    rcc_periph_reset_pulse(RST_TIM5);
    timer_set_prescaler(TIM5, timer_hz / (1000 * TICKS_PER_MILLISECOND) - 1);
    timer_set_period(TIM5, UINT32_MAX);
    TIM_EGR(TIM5) = TIM_EGR_UG; /* loads the prescaler */
    timer_enable_counter(TIM5);
}

uint32_t wait_now(void) {
    return TIM_CNT(TIM5);
}

bool wait_is_over(uint32_t since, uint32_t milliseconds) {
    return wait_now() - since > milliseconds * TICKS_PER_MILLISECOND;
}

void wait_milliseconds(uint32_t milliseconds) {
    for (uint32_t since = wait_now(); !wait_is_over(since, milliseconds);) {
    }
}

bool wait_for(const volatile uint32_t *reg, uint32_t mask, uint32_t wanted, uint32_t milliseconds) {
    for (uint32_t since = wait_now(); (*reg & mask) != wanted;) {
        if (wait_is_over(since, milliseconds)) {
            return (*reg & mask) == wanted; /* check again, in case the CPU stalled */
        }
    }
    return true;
}
