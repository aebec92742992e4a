/* The schemes that a bootloader verifies. Each build links one file of schemes/. */
#ifndef FIRMWARE_BOOTLOADER_SCHEMES_H
#define FIRMWARE_BOOTLOADER_SCHEMES_H

#include "hbs_boot.h"

/* Fills in the verifiers and the workspace. */
hbs_boot_checker schemes_checker(void);

#endif
