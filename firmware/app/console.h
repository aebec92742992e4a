/* Lines from the host, or from a person at a terminal. */
#ifndef FIRMWARE_APP_CONSOLE_H
#define FIRMWARE_APP_CONSOLE_H

#include <stdbool.h>
#include <stddef.h>

#define CONSOLE_MAX_WORDS 16

typedef struct {
    const char *fault; /* why the line cannot be used, or NULL */
    bool cancelled;    /* Ctrl-C came instead of a line */
    size_t count;      /* at least 1 for a usable line */
    const char *words[CONSOLE_MAX_WORDS];
} console_line;

/* Waits for a line that is not blank. It lasts until the next call. */
const console_line *console_read(void);

/* The same from either link. Until the next command, that link alone is read and answered. */
const console_line *console_read_command(void);

/* Makes the next console_read give the same line again. */
void console_unread(void);

#endif
