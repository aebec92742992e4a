#include "app/console.h"

#include "app/crc32.h"
#include "app/hex.h"
#include "app/input.h"
#include "util/bytes.h"

#define DELETE 0x7f

static char text[512];
static console_line line;
static bool unread;

/* This only stores the byte, because the next one can arrive 2,000 cycles later. */
static void collect(void) {
    size_t length = 0;
    for (int byte = input_next(); byte != '\r' && byte != '\n'; byte = input_next()) {
        if (byte == PORT_CTRL_C) {
            line = (console_line){.cancelled = true};
            break;
        }
        if (byte == INPUT_OTHER_LINK) {
            line.fault = NULL;
            length = 0;
        } else if (byte == '\b' || byte == DELETE) {
            length -= length > 0 ? 1 : 0;
        } else if (byte == PORT_GARBLED) {
            line.fault = "bytes were lost or damaged: use 115200 8N1, and send only after ready";
        } else if ((byte < ' ' && byte != '\t') || byte > '~') {
            line.fault = "the line has bytes that are not printable ASCII";
        } else if (length == sizeof text - 1) {
            line.fault = "the line is longer than 511 characters";
        } else {
            text[length++] = (char)(byte == '\t' ? ' ' : byte);
        }
    }
    text[length] = '\0';
}

/* A program ends its lines with " *" and a checksum. A person may leave that out. */
static void remove_checksum(void) {
    char *mark = strstr(text, " *");
    uint8_t checksum[4];
    if (mark == NULL) {
        return;
    }
    if (!hex_decode(checksum, sizeof checksum, mark + 2) ||
        hbs_load32_be(checksum) != crc32(text, (size_t)(mark - text))) {
        line.fault = "the line does not match its checksum";
    }
    *mark = '\0';
}

static void split(void) {
    for (char *at = text; *at != '\0'; at++) {
        if (*at == ' ') {
            *at = '\0';
        } else if (at == text || at[-1] == '\0') {
            if (line.count == CONSOLE_MAX_WORDS) {
                line.fault = "the line has more than 16 words";
                return;
            }
            line.words[line.count++] = at;
        }
    }
}

const console_line *console_read(void) {
    while (!unread) {
        line = (console_line){0};
        collect();
        if (line.fault == NULL && !line.cancelled) {
            remove_checksum();
        }
        if (line.fault == NULL && !line.cancelled) {
            split();
        }
        unread = line.fault != NULL || line.cancelled || line.count > 0;
    }
    unread = false;
    return &line;
}

const console_line *console_read_command(void) {
    input_hold_link(false);
    const console_line *command = console_read();
    input_hold_link(true);
    return command;
}

void console_unread(void) {
    unread = true;
}
