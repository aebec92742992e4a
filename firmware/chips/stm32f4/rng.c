/* The random number generator, with the checks of section 24.3. */
#include "chips/stm32f4/chip.h"
#include "chips/stm32f4/wait.h"

#include <libopencm3/stm32/rcc.h>
#include <libopencm3/stm32/rng.h>

/* A number takes under a microsecond. */
#define NUMBER_MILLISECONDS 10
#define ATTEMPTS 3

#define ERRORS (RNG_SR_SECS | RNG_SR_CECS | RNG_SR_SEIS | RNG_SR_CEIS)

static bool read_number(uint32_t *number) {
    if (!wait_for(&RNG_SR, RNG_SR_DRDY | ERRORS, RNG_SR_DRDY, NUMBER_MILLISECONDS)) {
        return false;
    }
    *number = RNG_DR;
    return (RNG_SR & ERRORS) == 0;
}

/* The first number is only compared with the next. Two equal numbers in a row are a failure. */
static bool read_numbers(uint32_t *words, size_t count) {
    uint32_t first;
    bool good = read_number(&first);
    for (size_t i = 0; good && i < count; i++) {
        good = read_number(&words[i]) && words[i] != (i == 0 ? first : words[i - 1]);
    }
    return good;
}

bool port_random(uint32_t *words, size_t count) {
    if (!chip_identify()->has_rng || !clock_has_48_mhz()) {
        return false;
    }
    bool good = false;
    rcc_periph_clock_enable(RCC_RNG);
    for (unsigned attempt = 0; attempt < ATTEMPTS && !good; attempt++) {
        rcc_periph_reset_pulse(RST_RNG);
        RNG_CR = RNG_CR_RNGEN;
        good = read_numbers(words, count);
        RNG_CR = 0;
    }
    rcc_periph_clock_disable(RCC_RNG);
    return good;
}
