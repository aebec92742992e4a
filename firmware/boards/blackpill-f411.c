/* WeAct's STM32F411CE board. VBUS does not reach the chip. */
#include "chips/stm32f4/board.h"

const board_table board = {
    .name = "blackpill-f411",
    .chip = &stm32f411,
    .hse_mhz = 25,
    .usb = USB_VBUS_UNSENSED,
};
