/* Reading and writing short ASCII text without the C library. */
#ifndef HBS_UTIL_TEXT_H
#define HBS_UTIL_TEXT_H

#include "hbs.h"

/* If the text at `*cursor` starts with `word`, in any case, moves past it. */
bool hbs_take(const char **cursor, const char *word);

/* Whether `text` is `word`, in any case. */
bool hbs_is_word(const char *text, const char *word);

/* Moves past a decimal number that fits 32 bits. */
bool hbs_take_number(const char **cursor, uint32_t *value);

/* The number after `label`, or 0. */
uint32_t hbs_take_labelled(const char **cursor, const char *label);

/* For a parameter that is stored in a byte. A value that is too large becomes 0, which is
 * invalid. */
static inline uint8_t hbs_byte_or_zero(uint32_t value) {
    return value > UINT8_MAX ? 0 : (uint8_t)value;
}

/* A string in a fixed buffer. It is always terminated, and what does not fit is dropped. */
typedef struct {
    char *at;
    char *last;
} hbs_text;

hbs_text hbs_text_in(char *buffer, size_t size);
void hbs_put_char(hbs_text *text, char character);
void hbs_put(hbs_text *text, const char *string);
void hbs_put_number(hbs_text *text, uint64_t value);
void hbs_put_labelled(hbs_text *text, const char *label, uint64_t value);

#endif
