/* What differs between boards. Each image links one board_table, generated from boards.json. */
#ifndef FIRMWARE_CHIPS_STM32F4_BOARD_H
#define FIRMWARE_CHIPS_STM32F4_BOARD_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const char *name;
    uint32_t device_id, early_device_id; /* DBGMCU_IDCODE's DEV_ID */
    uint32_t top_mhz;                    /* the fastest clock that gives USB and the RNG 48 MHz */
    uint32_t top_voltage_scale;          /* as bits of PWR_CR */
    bool has_rng;
} chip_table;

extern const chip_table stm32f407, stm32f411, stm32f446;

typedef enum {
    USB_ABSENT,
    USB_VBUS_ON_PA9,
    USB_VBUS_UNSENSED
} usb_wiring;

typedef struct {
    const char *name;
    const chip_table *chip;
    uint32_t hse_mhz;
    bool hse_bypass; /* a clock signal and not a crystal */
    usb_wiring usb;
} board_table;

extern const board_table board;

/* The board's chip. If the image runs on another chip, an entry that is limited to 24 MHz. */
const chip_table *chip_identify(void);

#endif
