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

/* Waits for a line that is not blank. The result is valid until the next call. */
const console_line *console_read(void);

/* Like console_read, but listens on both links. The link that sent the command is then the only one
 * in use until the next command. */
const console_line *console_read_command(void);

/* Makes the next console_read give the same line again. */
void console_unread(void);

#endif
