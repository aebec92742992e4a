#include "util/writer.h"

#include "util/bytes.h"

void hbs_write(hbs_writer *writer, const uint8_t *bytes, size_t size) {
    if (writer->status == HBS_OK && size > 0 && writer->sink.write != NULL &&
        !writer->sink.write(writer->sink.context, bytes, size)) {
        writer->status = HBS_IO;
    }
}

void hbs_write32_be(hbs_writer *writer, uint32_t value) {
    uint8_t bytes[4];
    hbs_store32_be(bytes, value);
    hbs_write(writer, bytes, sizeof bytes);
}

void hbs_write_fail(hbs_writer *writer, hbs_status status) {
    if (writer->status == HBS_OK) {
        writer->status = status;
    }
}

static bool write_at_cursor(void *context, const uint8_t *bytes, size_t size) {
    uint8_t **cursor = (uint8_t **)context;
    memcpy(*cursor, bytes, size);
    *cursor += size;
    return true;
}

hbs_sink hbs_cursor_sink(uint8_t **cursor) {
    return (hbs_sink){.write = write_at_cursor, .context = (void *)cursor};
}
