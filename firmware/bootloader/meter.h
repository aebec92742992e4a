/* What a boot costs. A product can leave this out. */
#ifndef FIRMWARE_BOOTLOADER_METER_H
#define FIRMWARE_BOOTLOADER_METER_H

void meter_start(void);

/* The points before an image's signature check, before its hashing, and after both. */
void meter_image_found(void);
void meter_signature_checked(void);
void meter_image_checked(void);

/* Prints the cycles since the start, those of the two parts, and the most RAM that was in use. */
void meter_report(void);

#endif
