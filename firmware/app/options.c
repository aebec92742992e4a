#include "app/options.h"

#include "app/reply.h"
#include "util/bytes.h"
#include "util/text.h"

const char *options_kernels(unsigned choice) {
    static const char *const names[] = {"tuned", "portable"};
    return choice < HBS_COUNT(names) ? names[choice] : NULL;
}

bool options_choose(uint32_t *choice, option_names *names, const char *word) {
    char buffer[96];
    hbs_text message = hbs_text_in(buffer, sizeof buffer);
    for (uint32_t i = 0; names(i) != NULL; i++) {
        if (hbs_is_word(word, names(i))) {
            *choice = i;
            return true;
        }
        hbs_put(&message, i == 0 ? "not one of " : ", ");
        hbs_put(&message, names(i));
    }
    reply_error("argument", buffer, word);
    return false;
}

static bool read_option(const char *word, const option *options, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const option *known = &options[i];
        const char *value = word;
        if (!hbs_take(&value, known->key)) {
            continue;
        }
        if (known->text != NULL) {
            *known->text = value;
            return true;
        }
        if (known->names != NULL) {
            return options_choose(known->value, known->names, value);
        }
        if (hbs_take_number(&value, known->value) && *value == '\0') {
            return true;
        }
        reply_error("argument", "not a whole number below 2^32", word);
        return false;
    }
    reply_error("argument", "not an option of this command; type help", word);
    return false;
}

static bool is_given(const console_line *line, size_t first, const option *wanted) {
    for (size_t i = first; i < line->count; i++) {
        const char *word = line->words[i];
        if (hbs_take(&word, wanted->key)) {
            return true;
        }
    }
    return false;
}

bool options_read(const console_line *line, size_t first, const option *options, size_t count) {
    for (size_t i = first; i < line->count; i++) {
        if (!read_option(line->words[i], options, count)) {
            return false;
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (options[i].required && !is_given(line, first, &options[i])) {
            reply_error("argument", "this option must be given; type help", options[i].key);
            return false;
        }
    }
    return true;
}
