/* A polled serial port over any of libopencm3's USB drivers. */
#ifndef FIRMWARE_USB_CDC_H
#define FIRMWARE_USB_CDC_H

#include "app/port.h"

#include <libopencm3/usb/usbd.h>

/* `has_event` is a cheap test of whether the driver has work. `facts` gives the device's name. */
usbd_device *cdc_start(const usbd_driver *driver, bool (*has_event)(void), const port_facts *facts);

/* Detaches after the host has read the last packet. The functions below do nothing while the port
 * is stopped. */
void cdc_stop(void);

/* Serves the host's requests, and buffers its data. */
void cdc_service(void);

/* Serves the host, then returns the next byte, PORT_NOTHING or PORT_GARBLED. */
int cdc_poll(void);

/* If the host stops reading, output is dropped until it reads or writes again. */
void cdc_write(const char *text, size_t size);

/* Whether the host is setting the device up. Its next requests have deadlines as short as 50 ms
 * (USB 2.0, section 9.2.6), so no long computation should start now. */
bool cdc_wants_attention(void);

#endif
