#include "usb/cdc.h"

#include "usb/descriptors.h"
#include "usb/timer.h"
#include "util/bytes.h"

#include <libopencm3/usb/cdc.h>

/* After a full packet the host waits for more. A zero-length packet would end that wait, but it
 * breaks web-serial-polyfill's stream. So every packet is short, and none is empty. */
#define MOST_BYTES_SENT (CDC_PACKET_BYTES - 1)

#define READER_TIMEOUT_MILLISECONDS 5000
#define ATTENTION_MILLISECONDS 500

/* Time for the host to read the last packet, and later for the hub to notice the detach. */
#define DETACH_MILLISECONDS 100

/* PSTN 1.2, table 13. Not every libopencm3 names it. */
#define GET_LINE_CODING 0x21

/* Drivers move packets in whole words. */
typedef struct {
    _Alignas(uint32_t) uint8_t bytes[CDC_PACKET_BYTES];
} packet;

static usbd_device *device;
static bool (*driver_has_event)(void);

static struct {
    bool configured;
    bool sending;   /* a packet waits for the host */
    bool abandoned; /* the host did not read it in time */
    bool paused;    /* the host's packets are refused until there is room */
    bool overflowed;
    size_t first, count;
    uint8_t received[3 * CDC_PACKET_BYTES];
} link;

static bool attentive;
static uint32_t last_request;

/* The line coding has no effect, but hosts read back what they set. */
static struct usb_cdc_line_coding line_coding = {.dwDTERate = 115200, .bDataBits = 8};

static void note_request(void) {
    attentive = true;
    last_request = wait_now();
}

static enum usbd_request_return_codes serve_class_request(const struct usb_setup_data *request,
                                                          uint8_t *data, uint16_t *size) {
    bool to_host = request->bmRequestType & USB_REQ_TYPE_IN;
    if (request->bRequest == USB_CDC_REQ_SET_CONTROL_LINE_STATE && !to_host) {
        return USBD_REQ_HANDLED; /* hosts differ on DTR, so nothing depends on it */
    }
    if (request->bRequest == USB_CDC_REQ_SET_LINE_CODING && !to_host &&
        *size == sizeof line_coding) {
        memcpy(&line_coding, data, sizeof line_coding);
        return USBD_REQ_HANDLED;
    }
    if (request->bRequest == GET_LINE_CODING && to_host) {
        *size = (uint16_t)hbs_min(*size, sizeof line_coding);
        memcpy(data, &line_coding, *size);
        return USBD_REQ_HANDLED;
    }
    return USBD_REQ_NOTSUPP;
}

/* libopencm3 would read outside the descriptors for these. */
static bool is_out_of_range(const struct usb_setup_data *request) {
    if (request->bRequest == USB_REQ_GET_DESCRIPTOR) {
        return request->wValue >> 8 == USB_DT_CONFIGURATION && (request->wValue & 0xff) != 0;
    }
    return !link.configured && (request->bRequest == USB_REQ_GET_INTERFACE ||
                                request->bRequest == USB_REQ_SET_INTERFACE);
}

static enum usbd_request_return_codes on_request(usbd_device *self, struct usb_setup_data *request,
                                                 uint8_t **data, uint16_t *size,
                                                 usbd_control_complete_callback *complete) {
    (void)self;
    (void)complete;
    note_request();
    if ((request->bmRequestType & USB_REQ_TYPE_TYPE) == USB_REQ_TYPE_CLASS) {
        return serve_class_request(request, *data, size);
    }
    return is_out_of_range(request) ? USBD_REQ_NOTSUPP : USBD_REQ_NEXT_CALLBACK;
}

static void pause_host(bool paused) {
    link.paused = paused;
    usbd_ep_nak_set(device, CDC_OUT_ENDPOINT, paused);
}

/* The driver discards any bytes of the packet that are not read here. */
static void on_received(usbd_device *self, uint8_t endpoint) {
    packet in;
    size_t size = usbd_ep_read_packet(self, endpoint, in.bytes, sizeof in.bytes);
    size_t kept = hbs_min(size, sizeof link.received - link.count);
    for (size_t i = 0; i < kept; i++) {
        link.received[(link.first + link.count++) % sizeof link.received] = in.bytes[i];
    }
    link.overflowed |= kept < size;
    link.abandoned = false;
    /* Keep room for a second packet, which may already be on its way. */
    if (sizeof link.received - link.count < 2 * CDC_PACKET_BYTES) {
        pause_host(true);
    }
}

/* The next packet is not written here: some drivers would miss its completion. */
static void on_sent(usbd_device *self, uint8_t endpoint) {
    (void)self;
    (void)endpoint;
    link.sending = link.abandoned = false;
}

static void forget_host(void) {
    memset(&link, 0, sizeof link);
}

static void on_reset(void) {
    forget_host();
    note_request();
}

static void on_configured(usbd_device *self, uint16_t value) {
    forget_host();
    usbd_register_control_callback(self, 0, 0, on_request); /* libopencm3 has just cleared it */
    link.configured = value != 0;
    if (link.configured) {
        usbd_ep_setup(self, CDC_OUT_ENDPOINT, USB_ENDPOINT_ATTR_BULK, CDC_PACKET_BYTES,
                      on_received);
        usbd_ep_setup(self, CDC_IN_ENDPOINT, USB_ENDPOINT_ATTR_BULK, CDC_PACKET_BYTES, on_sent);
        usbd_ep_setup(self, CDC_NOTIFY_ENDPOINT, USB_ENDPOINT_ATTR_INTERRUPT, CDC_PACKET_BYTES,
                      NULL);
        pause_host(false);
    }
}

usbd_device *cdc_start(const usbd_driver *driver, bool (*has_event)(void),
                       const port_facts *facts) {
    static _Alignas(uint32_t) uint8_t control_buffer[128];
    static char serial[2 * sizeof facts->unique_id + 1];
    static const char *strings[CDC_STRING_COUNT];
    for (size_t i = 0; i < sizeof serial - 1; i++) {
        serial[i] = "0123456789ABCDEF"[facts->unique_id[i / 2] >> (i % 2 == 0 ? 4 : 0) & 15];
    }
    strings[CDC_MAKER_STRING - 1] = "leafsign";
    strings[CDC_PRODUCT_STRING - 1] = facts->board;
    strings[CDC_SERIAL_STRING - 1] = serial;

    driver_has_event = has_event;
    device = usbd_init(driver, &cdc_device_descriptor, &cdc_configuration, strings,
                       CDC_STRING_COUNT, control_buffer, sizeof control_buffer);
    usbd_register_reset_callback(device, on_reset);
    usbd_register_set_config_callback(device, on_configured);
    usbd_register_control_callback(device, 0, 0, on_request);
    return device;
}

void cdc_service(void) {
    if (device != NULL && driver_has_event()) {
        usbd_poll(device);
    }
}

int cdc_poll(void) {
    cdc_service();
    if (link.count > 0) {
        link.count--;
        int byte = link.received[link.first];
        link.first = (link.first + 1) % sizeof link.received;
        return byte;
    }
    if (link.overflowed) {
        link.overflowed = false;
        return PORT_GARBLED;
    }
    if (link.paused) {
        pause_host(false);
    }
    return PORT_NOTHING;
}

/* Waits until the endpoint is free, and returns false on a timeout. Asking the driver is not
 * enough: newer ones can drop a packet that is written before they report the last one as sent. */
static bool await_reader(void) {
    cdc_service();
    for (uint32_t since = wait_now(); link.sending && !link.abandoned;) {
        link.abandoned = wait_is_over(since, READER_TIMEOUT_MILLISECONDS);
        cdc_service();
    }
    return link.configured && !link.sending;
}

void cdc_write(const char *text, size_t size) {
    for (size_t done = 0; done < size && await_reader(); done += MOST_BYTES_SENT) {
        packet out = {{0}};
        uint16_t chunk = (uint16_t)hbs_min(size - done, MOST_BYTES_SENT);
        memcpy(out.bytes, text + done, chunk);
        link.sending = usbd_ep_write_packet(device, CDC_IN_ENDPOINT, out.bytes, chunk) != 0;
    }
}

bool cdc_wants_attention(void) {
    attentive = attentive && !wait_is_over(last_request, ATTENTION_MILLISECONDS);
    return attentive;
}

void cdc_stop(void) {
    if (device == NULL) {
        return;
    }
    if (await_reader()) {
        wait_milliseconds(DETACH_MILLISECONDS);
    }
    usbd_disconnect(device, true);
    device = NULL;
    attentive = false;
    forget_host();
    wait_milliseconds(DETACH_MILLISECONDS);
}
