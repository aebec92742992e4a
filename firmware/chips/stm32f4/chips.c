#include "chips/stm32f4/board.h"

#include <libopencm3/stm32/dbgmcu.h>

/* Revision A reports the id of an STM32F2 (ST's errata sheet ES0182). */
const chip_table stm32f407 = {.name = "STM32F407",
                              .device_id = 0x413,
                              .early_device_id = 0x411,
                              .top_mhz = 168,
                              .top_voltage_scale = 1U << 14,
                              .has_rng = true};

const chip_table stm32f411 = {
    .name = "STM32F411", .device_id = 0x431, .top_mhz = 96, .top_voltage_scale = 3U << 14};

const chip_table stm32f446 = {
    .name = "STM32F446", .device_id = 0x421, .top_mhz = 168, .top_voltage_scale = 3U << 14};

const chip_table *chip_identify(void) {
    static const chip_table unknown = {.name = "unknown", .top_mhz = 24};
    uint32_t id = DBGMCU_IDCODE & DBGMCU_IDCODE_DEV_ID_MASK;
    bool fits = id == 0 || id == board.chip->device_id || id == board.chip->early_device_id;
    return fits ? board.chip : &unknown;
}
