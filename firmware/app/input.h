/* Bytes from whichever link has the turn, and those that were typed ahead. */
#ifndef FIRMWARE_APP_INPUT_H
#define FIRMWARE_APP_INPUT_H

#include "app/port.h"

#define INPUT_OTHER_LINK (-3) /* it has taken the turn, and its first byte comes next */

/* Waits for a byte, PORT_GARBLED or INPUT_OTHER_LINK. */
int input_next(void);

/* Looks for a Ctrl-C during a computation, and keeps any other input for later. */
bool input_cancel_requested(void);

/* The link that is read and answered. While it is held, the other cannot take the turn. */
port_link input_link(void);
void input_hold_link(bool held);

#endif
