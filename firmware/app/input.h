/* Input from the active link, with a type-ahead buffer. */
#ifndef FIRMWARE_APP_INPUT_H
#define FIRMWARE_APP_INPUT_H

#include "app/port.h"

#define INPUT_OTHER_LINK (-3) /* the active link changed; its first byte comes next */

/* Waits for a byte, PORT_GARBLED or INPUT_OTHER_LINK. */
int input_next(void);

/* Looks for a Ctrl-C during a computation, and keeps any other input for later. */
bool input_cancel_requested(void);

/* The active link is the one that is read and answered. Holding it stops the other taking over. */
port_link input_link(void);
void input_hold_link(bool held);

#endif
