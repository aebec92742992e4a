/* The key=value words of a command. */
#ifndef FIRMWARE_APP_OPTIONS_H
#define FIRMWARE_APP_OPTIONS_H

#include "app/console.h"

#include <stdint.h>

/* Returns the name of a choice, or NULL past the last one. */
typedef const char *option_names(unsigned choice);

typedef struct {
    const char *key;     /* with its "=" */
    uint32_t *value;     /* a number or a choice; left alone if the option is absent */
    option_names *names; /* for a choice */
    const char **text;   /* instead of `value`; points into the line */
    bool required;
} option;

/* On failure these send an error reply and return false. */
bool options_choose(uint32_t *choice, option_names *names, const char *word);
bool options_read(const console_line *line, size_t first, const option *options, size_t count);

/* The choices of kernels=, in the order of hbs_kernel_choice. */
const char *options_kernels(unsigned choice);

#endif
