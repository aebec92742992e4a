/* A polled serial port over any of libopencm3's USB drivers. It takes its time from wait.h. */
#ifndef FIRMWARE_USB_CDC_H
#define FIRMWARE_USB_CDC_H

#include "app/port.h"

#include <libopencm3/usb/usbd.h>

/* `has_event` tells cheaply whether the driver has work. The facts name the device. */
usbd_device *cdc_start(const usbd_driver *driver, bool (*has_event)(void), const port_facts *facts);

/* Detaches, once the host has had the last packet. Before a start or after this, the functions
 * below do nothing. */
void cdc_stop(void);

/* Answers the host, and keeps what it sends. */
void cdc_service(void);

/* The same, and then the next byte, PORT_NOTHING or PORT_GARBLED. */
int cdc_poll(void);

/* If the host stops reading, output is dropped until it reads or writes again. */
void cdc_write(const char *text, size_t size);

/* Whether the host is setting the device up. Its next requests have deadlines as short as 50 ms
 * (USB 2.0, section 9.2.6), so no long computation should start now. */
bool cdc_wants_attention(void);

#endif
