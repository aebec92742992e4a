#include "util/text.h"

static int upper(char character) {
    return character >= 'a' && character <= 'z' ? character - 'a' + 'A' : character;
}

bool hbs_take(const char **cursor, const char *word) {
    const char *at = *cursor;
    for (; *word != '\0'; word++, at++) {
        if (upper(*at) != upper(*word)) {
            return false;
        }
    }
    *cursor = at;
    return true;
}

bool hbs_is_word(const char *text, const char *word) {
    return hbs_take(&text, word) && *text == '\0';
}

bool hbs_take_number(const char **cursor, uint32_t *value) {
    const char *at = *cursor;
    uint64_t number = 0;
    for (; *at >= '0' && *at <= '9' && number <= UINT32_MAX; at++) {
        number = 10 * number + (uint64_t)(*at - '0');
    }
    if (at == *cursor || number > UINT32_MAX) {
        return false;
    }
    *cursor = at;
    *value = (uint32_t)number;
    return true;
}

uint32_t hbs_take_labelled(const char **cursor, const char *label) {
    uint32_t value = 0;
    return hbs_take(cursor, label) && hbs_take_number(cursor, &value) ? value : 0;
}

hbs_text hbs_text_in(char *buffer, size_t size) {
    buffer[0] = '\0';
    return (hbs_text){.at = buffer, .last = buffer + size - 1};
}

void hbs_put_char(hbs_text *text, char character) {
    if (text->at < text->last) {
        *text->at++ = character;
        *text->at = '\0';
    }
}

void hbs_put(hbs_text *text, const char *string) {
    while (*string != '\0') {
        hbs_put_char(text, *string++);
    }
}

void hbs_put_number(hbs_text *text, uint64_t value) {
    char digits[20];
    size_t count = 0;
    do {
        digits[count++] = (char)('0' + value % 10);
        value /= 10;
    } while (value > 0);
    while (count > 0) {
        hbs_put_char(text, digits[--count]);
    }
}

void hbs_put_labelled(hbs_text *text, const char *label, uint64_t value) {
    hbs_put(text, label);
    hbs_put_number(text, value);
}
