#include "app/hex.h"

#include <string.h>

static int hex_digit(char character) {
    if (character >= '0' && character <= '9') {
        return character - '0';
    }
    int letter = (character | 0x20) - 'a';
    return letter >= 0 && letter < 6 ? 10 + letter : -1;
}

bool hex_decode(uint8_t *out, size_t size, const char *hex) {
    if (strlen(hex) != 2 * size) {
        return false;
    }
    for (size_t i = 0; i < size; i++) {
        int high = hex_digit(hex[2 * i]), low = hex_digit(hex[2 * i + 1]);
        if (high < 0 || low < 0) {
            return false;
        }
        out[i] = (uint8_t)(high << 4 | low);
    }
    return true;
}

void hex_put(hbs_text *text, const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < 2 * size; i++) {
        hbs_put_char(text, "0123456789abcdef"[bytes[i / 2] >> (i % 2 == 0 ? 4 : 0) & 15]);
    }
}
