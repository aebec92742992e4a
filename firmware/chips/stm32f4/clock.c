/* At 24 MHz, as in the papers, flash keeps up without wait states (section 3.5.1), so a cycle count
 * does not depend on the caches. 24 and 96 MHz differ only in the bus dividers: the PLL runs on,
 * and USB with it. No one setting of the PLL gives both 24 and 168 MHz. */
#include "chips/stm32f4/chip.h"

#include "chips/stm32f4/wait.h"
#include "util/bytes.h"

#include <libopencm3/stm32/flash.h>
#include <libopencm3/stm32/pwr.h>
#include <libopencm3/stm32/rcc.h>

#define MHZ 1000000
#define HSI_MHZ 16
#define USB_MHZ 48
#define PLL_P 2

/* Table 10, for a supply of 2.7 V or more. */
#define MHZ_PER_WAIT_STATE 30
#define MOST_WAIT_STATES 5

/* A crystal takes about 2 ms. */
#define START_UP_MILLISECONDS 100

/* RCC_CFGR's codes (section 7.3.3), which libopencm3 has renamed. */
enum {
    AHB_BY_1 = 0,
    AHB_BY_4 = 9,
    APB_BY_1 = 0,
    APB_BY_4 = 5
};

typedef struct {
    uint32_t mhz;
    uint32_t vco_mhz; /* from 1 MHz into the PLL; 0 for no PLL */
    uint32_t ahb, apb;
} speed;

static const speed speeds[PORT_MAX_CLOCKS] = {
    {24, 192, AHB_BY_4, APB_BY_1},
    {96, 192, AHB_BY_1, APB_BY_4},
    {168, 336, AHB_BY_1, APB_BY_4},
};

static const speed internal = {HSI_MHZ, 0, AHB_BY_1, APB_BY_1};

static const speed *current = &internal;
static const chip_table *chip;

static const speed *speed_of(uint32_t mhz) {
    const speed *found = speeds;
    while (found->mhz < mhz && found < speeds + HBS_COUNT(speeds) - 1) {
        found++;
    }
    return found;
}

static bool becomes(const volatile uint32_t *reg, uint32_t mask, uint32_t wanted) {
    return wait_for(reg, mask, wanted, START_UP_MILLISECONDS);
}

static void set_wait_states(uint32_t count) {
    FLASH_ACR = FLASH_ACR_PRFTEN | FLASH_ACR_ICEN | FLASH_ACR_DCEN | count;
    becomes(&FLASH_ACR, FLASH_ACR_LATENCY_MASK, count);
}

/* A divider takes effect up to 16 cycles after the write (section 7.3.3). */
static void wait_for_dividers(void) {
    (void)RCC_CFGR;
    __asm__ __volatile__(".rept 16\n nop\n .endr");
}

static void set_dividers(uint32_t ahb, uint32_t apb) {
    rcc_set_hpre(ahb);
    wait_for_dividers();
    rcc_set_ppre1(apb);
    rcc_set_ppre2(apb);
    wait_for_dividers();
}

/* First set the wait states and bus dividers for the fastest clock, so that no step overclocks. */
static bool run_at(const speed *wanted) {
    uint32_t source = wanted->vco_mhz == 0 ? RCC_CFGR_SW_HSI : RCC_CFGR_SW_PLL;
    set_wait_states(MOST_WAIT_STATES);
    set_dividers(AHB_BY_4, APB_BY_4);
    rcc_set_sysclk_source(source);
    if (!becomes(&RCC_CFGR, 3U << RCC_CFGR_SWS_SHIFT, source << RCC_CFGR_SWS_SHIFT) &&
        wanted != &internal) {
        return false;
    }
    set_dividers(wanted->ahb, wanted->apb);
    set_wait_states((wanted->mhz - 1) / MHZ_PER_WAIT_STATE);

    current = wanted;
    rcc_ahb_frequency = wanted->mhz * MHZ;
    rcc_apb1_frequency = rcc_apb2_frequency = rcc_ahb_frequency / (wanted->apb == APB_BY_4 ? 4 : 1);
    wait_init(clock_timer_hz());
    return true;
}

/* This also works from clocks left by a debugger or bootloader that skipped the reset. */
static void return_to_hsi(void) {
    rcc_osc_on(RCC_HSI);
    becomes(&RCC_CR, RCC_CR_HSIRDY, RCC_CR_HSIRDY);
    run_at(&internal);
    RCC_CR &= ~(uint32_t)(RCC_CR_PLLON | RCC_CR_CSSON);
    becomes(&RCC_CR, RCC_CR_PLLRDY, 0);
    rcc_osc_off(RCC_HSE);
    becomes(&RCC_CR, RCC_CR_HSERDY, 0);
}

static bool start_pll(uint32_t vco_mhz) {
    /* These two can be written only while HSE and the PLL are off. */
    RCC_CR = (RCC_CR & ~(uint32_t)RCC_CR_HSEBYP) | (board.hse_bypass ? RCC_CR_HSEBYP : 0);
    rcc_periph_clock_enable(RCC_PWR);
    rcc_set_main_pll_hse(board.hse_mhz, vco_mhz, PLL_P, vco_mhz / USB_MHZ, 0);
    PWR_CR |= chip->top_voltage_scale;

    rcc_osc_on(RCC_HSE);
    if (!becomes(&RCC_CR, RCC_CR_HSERDY, RCC_CR_HSERDY)) {
        return false;
    }
    /* A crystal that dies later raises an NMI, and so resets the chip (section 7.2.7). */
    RCC_CR |= RCC_CR_CSSON;
    rcc_osc_on(RCC_PLL);
    return becomes(&RCC_CR, RCC_CR_PLLRDY, RCC_CR_PLLRDY) &&
           becomes(&PWR_CSR, PWR_CSR_VOSRDY, PWR_CSR_VOSRDY);
}

bool clock_restarts_pll(uint32_t mhz) {
    return speed_of(mhz)->vco_mhz != current->vco_mhz;
}

bool clock_has_48_mhz(void) {
    return current != &internal;
}

/* Timers run at twice the bus clock if the bus is divided (section 7.2). */
uint32_t clock_timer_hz(void) {
    return current->mhz * MHZ / (current->apb == APB_BY_4 ? 2 : 1);
}

void clock_set(port_facts *facts, uint32_t mhz) {
    const speed *wanted = speed_of(mhz);
    bool locked = true;
    if (clock_restarts_pll(mhz)) {
        return_to_hsi();
        locked = start_pll(wanted->vco_mhz);
    }
    if (!locked || !run_at(wanted)) {
        return_to_hsi();
    }
    facts->oscillator = clock_has_48_mhz() ? "hse" : "hsi";
    facts->clock_hz = current->mhz * MHZ;
    facts->wait_states = FLASH_ACR & FLASH_ACR_LATENCY_MASK;
}

void clock_init(port_facts *facts, const chip_table *fitted) {
    chip = fitted;
    for (size_t i = 0; i < HBS_COUNT(speeds) && speeds[i].mhz <= chip->top_mhz; i++) {
        facts->clocks_mhz[facts->clock_count++] = speeds[i].mhz;
    }
    wait_init(clock_timer_hz());
    clock_set(facts, speeds[0].mhz);
}
