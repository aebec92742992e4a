/* Lines to the host: a word, fields, a sequence number and a checksum. */
#ifndef FIRMWARE_APP_REPLY_H
#define FIRMWARE_APP_REPLY_H

#include "hbs.h"

void reply_begin(const char *word);
void reply_text(const char *key, const char *value);
void reply_number(const char *key, uint64_t value);
void reply_hex(const char *key, const uint8_t *bytes, size_t size);
void reply_end(void);

/* Sends "ready": the host may send its next command. */
void reply_ready(void);

/* `culprit`, if not NULL, is the piece of input that the message is about. */
void reply_error(const char *code, const char *message, const char *culprit);
void reply_status(hbs_status status, const char *culprit);
void reply_out_of_memory(size_t needed, size_t available);

#endif
