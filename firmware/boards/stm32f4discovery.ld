/* Sectors 9 to 11 hold the device key. The image ends before them, so flashing leaves them alone. */
MEMORY
{
    rom (rx) : ORIGIN = 0x08000000, LENGTH = 640K
    keys (r) : ORIGIN = 0x080A0000, LENGTH = 384K
}

INCLUDE chips/stm32f4/layout.ld
