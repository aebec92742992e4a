#ifndef HBS_ARCH_HARDWARE_MESSAGES_H
#define HBS_ARCH_HARDWARE_MESSAGES_H

#include "arch/sha256.h"

/* The SHA-256 of the kernels. Its state may be larger than an hbs_sha256_state. */
#ifdef HBS_HARDWARE_SHA256_MESSAGES
extern const hbs_hash hbs_sha256_hardware;
#else
#define hbs_sha256_hardware hbs_sha256_tuned
#endif

#endif
