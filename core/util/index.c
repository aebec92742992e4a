#include "util/index.h"

#define INDEX_BYTES sizeof(hbs_index)

hbs_index hbs_index_from_u64(uint64_t value) {
    hbs_index index = {{0}};
    for (size_t i = INDEX_BYTES; value != 0; value >>= 8) {
        index.bytes[--i] = (uint8_t)value;
    }
    return index;
}

uint32_t hbs_index_bits(const hbs_index *index, unsigned shift, unsigned count) {
    uint32_t bits = 0;
    for (unsigned bit = shift + count; bit-- > shift;) {
        bits = bits << 1 | ((uint32_t)index->bytes[INDEX_BYTES - 1 - bit / 8] >> bit % 8 & 1);
    }
    return bits;
}

void hbs_index_append(hbs_index *index, uint32_t bits, unsigned count) {
    uint64_t carry = bits;
    for (size_t i = INDEX_BYTES; i-- > 0; carry >>= 8) {
        carry += (uint64_t)index->bytes[i] << count;
        index->bytes[i] = (uint8_t)carry;
    }
}

bool hbs_index_fits(const hbs_index *index, unsigned height) {
    size_t partial = INDEX_BYTES - 1 - height / 8;
    unsigned excess = (unsigned)index->bytes[partial] >> height % 8;
    for (size_t i = 0; i < partial; i++) {
        excess |= index->bytes[i];
    }
    return excess == 0;
}
