/* The other proofs take a signature from an abstract source. This one covers hbs_memory_source: a
 * reader in any state stays inside the bytes. */
#include "util/reader.h"
#include "world.h"

bool scramble_work(void *out, size_t size) {
    (void)out;
    (void)size;
    return false;
}

void source(void) {
    size_t signature_bytes = nondet_size(), size = nondet_size();
    hbs_reader reader = {
        .source = hbs_memory_source(any_bytes(signature_bytes), signature_bytes),
        .offset = nondet_size(),
        .status = (hbs_status)nondet_int(),
    };
    hbs_read(&reader, any_bytes(size), size);
    REACHED(reader.status == HBS_OK && size > 0 && reader.offset == signature_bytes);
}
