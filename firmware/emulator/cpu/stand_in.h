/*
 * Unicorn's shared library calls its own functions through the dynamic linker, so a function of
 * ours can stand in for one of the same name. That reaches what its API has no switch for.
 */
#ifndef EMULATOR_STAND_IN_H
#define EMULATOR_STAND_IN_H

#include <dlfcn.h>

#include "board.h"

/* Declares `original`: Unicorn's function of this name. */
#define FIND_ORIGINAL(name)                                                                        \
    static __typeof__(name) *original;                                                             \
    original = original != NULL ? original : (__typeof__(name) *)dlsym(RTLD_NEXT, #name)

/* With any other version, a stand-in must only pass the call on. */
static inline bool unicorn_internals_are_known(void) {
    unsigned major = 0, minor = 0;
    (void)uc_version(&major, &minor);
    return major == 2 && minor == 0;
}

#endif
