#ifndef FIRMWARE_APP_CRC32_H
#define FIRMWARE_APP_CRC32_H

#include <stddef.h>
#include <stdint.h>

/* The CRC-32 of zlib and Ethernet. */
uint32_t crc32(const char *text, size_t size);

#endif
