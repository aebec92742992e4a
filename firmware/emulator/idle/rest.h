/* Where emulated time meets the host's: when to look for input, and when to sleep. */
#ifndef EMULATOR_REST_H
#define EMULATOR_REST_H

#include "board.h"

/* Passes on serial traffic and the reset button now and then. Returns the next such cycle. */
uint64_t rest_visit_host_if_due(emu_board *board);

/*
 * The firmware does nothing but wait for the cycle `change`, or also for input if `is_listening`.
 * Returns the cycle up to which its loop may be skipped, having slept if only the host can end it.
 */
uint64_t rest_while_waiting(emu_board *board, uint64_t change, bool is_listening);

/* The CPU has halted, and with no interrupts nothing else can wake it. */
void rest_until_reset(emu_board *board);

/* Keeps input back until the firmware has started up and listens. */
void rest_hold_input(const emu_board *board);

/* `is_tight` if the previous access to a peripheral was only just before. */
void rest_note_access(emu_board *board, bool is_tight);
void rest_note_listening(void);
void rest_note_traffic(const emu_board *board);

#endif
