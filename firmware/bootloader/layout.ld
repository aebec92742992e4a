/* The flash of any STM32F4 with 256 KB or more. The application's slot runs to its end. */
bootloader_start = 0x08000000; /* sectors 0 and 1 */
first_store = 0x08008000;      /* sector 2 */
second_store = 0x0800C000;     /* sector 3 */
update_slot = 0x08010000;      /* sector 4 */
image_slot = 0x08020000;
