/* DWT_CYCCNT is exact but wraps at 2^32, after 26 seconds at 168 MHz. TIM2 counts the same clock
 * divided by 2^16, and so tells how often it has wrapped. Together they last 19 days. */
#include "chips/stm32f4/chip.h"

#include <libopencm3/cm3/dwt.h>
#include <libopencm3/stm32/rcc.h>
#include <libopencm3/stm32/timer.h>

#define COARSE_SHIFT 16

void port_cycles_restart(void) {
    /* Enable it every time, because a debugger can switch the counter off when it detaches. */
    dwt_enable_cycle_counter();
    TIM_EGR(TIM2) = TIM_EGR_UG; /* zeroes the count and loads the prescaler */
    DWT_CYCCNT = 0;
}

uint64_t port_cycles(void) {
    uint32_t fine = DWT_CYCCNT;
    uint64_t coarse = (uint64_t)TIM_CNT(TIM2) << COARSE_SHIFT;
    return coarse + (uint64_t)(int32_t)(fine - (uint32_t)coarse);
}

bool cycles_init(void) {
    rcc_periph_clock_enable(RCC_TIM2);
    rcc_periph_reset_pulse(RST_TIM2);
    timer_set_prescaler(TIM2, (1U << COARSE_SHIFT) / (rcc_ahb_frequency / clock_timer_hz()) - 1);
    timer_set_period(TIM2, UINT32_MAX);
    timer_enable_counter(TIM2);
    port_cycles_restart();
    uint32_t first = dwt_read_cycle_counter();
    return dwt_read_cycle_counter() != first;
}
