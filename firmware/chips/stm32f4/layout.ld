/* A board's script defines rom and keys, and then includes this one. */
MEMORY
{
    stack (rw) : ORIGIN = 0x20000000, LENGTH = 6K
    ram (rwx)  : ORIGIN = 0x20000000 + 6K, LENGTH = 128K - 6K
}

INCLUDE cortex-m-generic.ld

stack_bottom = ORIGIN(stack);
stack_top = ORIGIN(stack) + LENGTH(stack);
_stack = stack_top;

free_start = ALIGN(end, 8);
free_end = ORIGIN(ram) + LENGTH(ram);

keys_start = ORIGIN(keys);
keys_end = ORIGIN(keys) + LENGTH(keys);

ASSERT(stack_bottom == 0x20000000, "the stack must lie lowest, so that an overflow faults")
ASSERT(stack_top <= ORIGIN(ram), "the stack overlaps the data")
ASSERT(free_end - free_start >= 4K, "no RAM is left for workspaces")
ASSERT(keys_start >= ORIGIN(rom) + LENGTH(rom), "the image could overlap the key")
ASSERT(LENGTH(keys) == 0 || (LENGTH(keys) == 384K && keys_start % 128K == 0),
       "the key needs three whole sectors of 128 KB")
