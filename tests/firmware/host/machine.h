/* The benchmark firmware as a host program, so that it runs under the sanitizers. machine.c is all
 * of port.h but the links, which pipe_link.c or usb_link.c adds. */
#ifndef TESTS_FIRMWARE_HOST_MACHINE_H
#define TESTS_FIRMWARE_HOST_MACHINE_H

#include "app/port.h"

void links_start(port_facts *facts);
void links_stop(void);

#endif
