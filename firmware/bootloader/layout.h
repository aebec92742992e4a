/* The addresses of layout.ld. */
#ifndef FIRMWARE_BOOTLOADER_LAYOUT_H
#define FIRMWARE_BOOTLOADER_LAYOUT_H

#include <stdint.h>

extern const uint8_t bootloader_start[], first_store[], second_store[], update_slot[], image_slot[];

#endif
