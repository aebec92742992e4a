/* An application starts after the 512-byte image header, which keeps its vector table aligned. */
INCLUDE bootloader/layout.ld

MEMORY
{
    rom (rx) : ORIGIN = 0x08020000 + 512, LENGTH = 128K - 512
    ram (rwx) : ORIGIN = 0x20000000, LENGTH = 64K
}

INCLUDE cortex-m-generic.ld

ASSERT(ORIGIN(rom) == image_slot + 512, "the application is not linked for its slot")
