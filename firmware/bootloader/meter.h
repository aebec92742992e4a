/* Measures the cycles and RAM of a boot. A product can leave this out. */
#ifndef FIRMWARE_BOOTLOADER_METER_H
#define FIRMWARE_BOOTLOADER_METER_H

void meter_start(void);

/* Call these before the signature check, before hashing the image, and after both. */
void meter_image_found(void);
void meter_signature_checked(void);
void meter_image_checked(void);

/* Prints the total cycles, the cycles of the signature check and of hashing, and the peak RAM. */
void meter_report(void);

#endif
