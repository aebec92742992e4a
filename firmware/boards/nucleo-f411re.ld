MEMORY
{
    rom (rx) : ORIGIN = 0x08000000, LENGTH = 512K
    keys (r) : ORIGIN = 0x08080000, LENGTH = 0
}

INCLUDE chips/stm32f4/layout.ld
