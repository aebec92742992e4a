/* The makefile gives each build's rom_bytes, stack_bytes and ram_bytes. The stack lies lowest, so
 * that an overflow faults and corrupts nothing. */
INCLUDE bootloader/layout.ld

MEMORY
{
    rom (rx) : ORIGIN = 0x08000000, LENGTH = rom_bytes
    ram (rw) : ORIGIN = 0x20000000 + stack_bytes, LENGTH = ram_bytes - stack_bytes
}

INCLUDE cortex-m-generic.ld

stack_bottom = 0x20000000;
stack_top = ORIGIN(ram);
_stack = stack_top;
ram_end = end;

ASSERT(ORIGIN(rom) + LENGTH(rom) <= first_store, "the bootloader could overlap the trust store")
