/*
 * The cycles that W flash wait states cost behind the ART accelerator: RM0090 3.5.2. Where the
 * manual is silent, we chose:
 * - A miss costs exactly W cycles, after any prefetch that is under way has ended.
 * - A prefetch starts as a line is entered and takes W + 1 cycles. A cached line is not prefetched.
 * - A prefetched line enters the cache only if the CPU had to wait for it.
 * - The core's own three-word fetch queue hides nothing, and fetches nothing in vain.
 */
#ifndef EMULATOR_ACCELERATOR_H
#define EMULATOR_ACCELERATOR_H

#include "board.h"
#include "cpu/instruction.h"

typedef struct {
    bool enabled, in_reset;
} cache_setting;

typedef struct {
    unsigned wait_states;
    bool prefetch;
    cache_setting instructions, data;
} accelerator_settings;

void accelerator_create(emu_board *board);
void accelerator_configure(emu_board *board, accelerator_settings settings);

/* Whether accelerator_step needs to see an instruction that runs after the byte at `previous`. */
bool accelerator_may_stall(uint32_t previous, uint32_t address, const emu_instruction *instruction);

/* Adds the stalls of the instruction at the board's `pc`, which takes `cycles` without them. */
void accelerator_step(emu_board *board, const emu_instruction *instruction, unsigned cycles);

/* Whole turns of a loop were counted and not run, which leaves the accelerator as it was. */
void accelerator_note_skip(const emu_board *board, uint64_t cycles);

#endif
