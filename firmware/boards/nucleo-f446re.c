/* ST's UM1724. The ST-LINK supplies the clock, and carries USART2 to the host. */
#include "chips/stm32f4/board.h"

const board_table board = {
    .name = "nucleo-f446re",
    .chip = &stm32f446,
    .hse_mhz = 8,
    .hse_bypass = true,
};
