#include "app/input.h"

static port_link talking;
static bool is_held;

/* Input that arrived during a computation. PORT_GARBLED is stored as LOST. */
#define LOST 0xff
static uint8_t typed_ahead[256];
static size_t ahead_first, ahead_count;

static uint8_t *ahead(size_t position) {
    return &typed_ahead[position % sizeof typed_ahead];
}

static void keep(int byte) {
    bool full = ahead_count == sizeof typed_ahead;
    ahead_count += full ? 0 : 1;
    *ahead(ahead_first + ahead_count - 1) = full || byte == PORT_GARBLED ? LOST : (uint8_t)byte;
}

/* A link that sends a byte becomes the active link. While the active link is held, the other link
 * can only send Ctrl-C. */
static int poll_links(void) {
    port_link from;
    int byte = port_poll(&from);
    if (byte == PORT_NOTHING || from == talking) {
        return byte;
    }
    if (is_held) {
        return byte == PORT_CTRL_C ? byte : PORT_NOTHING;
    }
    talking = from;
    port_answer_on(from);
    keep(byte);
    return INPUT_OTHER_LINK;
}

int input_next(void) {
    int byte = PORT_NOTHING;
    if (ahead_count > 0) {
        ahead_count--;
        byte = *ahead(ahead_first++);
        return byte == LOST ? PORT_GARBLED : byte;
    }
    while (byte == PORT_NOTHING) {
        byte = poll_links();
    }
    return byte;
}

bool input_cancel_requested(void) {
    int byte = poll_links();
    if (byte == PORT_CTRL_C) {
        ahead_count = 0;
    } else if (byte != PORT_NOTHING) {
        keep(byte);
    }
    return byte == PORT_CTRL_C;
}

void input_hold_link(bool held) {
    is_held = held;
}

port_link input_link(void) {
    return talking;
}
