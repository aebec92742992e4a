/* ST's UM1472. PA9 carries VBUS, and the ST-LINK's serial port is not wired to the chip. */
#include "chips/stm32f4/board.h"

const board_table board = {
    .name = "stm32f4discovery",
    .chip = &stm32f407,
    .hse_mhz = 8,
    .usb = USB_VBUS_ON_PA9,
};
