#include "boot/path.h"

#include "schemes/lms/params.h"
#include "schemes/xmss/params.h"
#include "util/bytes.h"

static bool copy(hbs_bytes signature, uint8_t *out, size_t offset, size_t size) {
    if (offset + size > signature.size) {
        return false;
    }
    memcpy(out, signature.bytes + offset, size);
    return true;
}

/* `size` is a multiple of four. */
static bool pin(hbs_pinned_signature *pinned, uint8_t *out, size_t offset, size_t size) {
    if (!copy(pinned->signature, out, offset, size)) {
        return false;
    }
    for (size_t at = 0; at < size; at += 4) {
        pinned->pins[pinned->count].offset = (uint32_t)(offset + at);
        memcpy(pinned->pins[pinned->count++].word, out + at, 4);
    }
    return true;
}

static hbs_boot_status read_lms(hbs_leaf_path *path, hbs_pinned_signature *pinned,
                                hbs_boot_key *key) {
    hbs_params *params = &key->params;
    uint32_t levels;
    hbs_lms_level level;
    if (hbs_lms_read_key(&levels, &level, params, key->public_key.bytes, key->public_key.size) !=
        HBS_OK) {
        return HBS_BOOT_UNSUPPORTED;
    }
    uint8_t leaf[4];
    size_t offset = hbs_lms_prefix_bytes(params);
    while (hbs_lms_allows(params, path->levels, &level) && pin(pinned, leaf, offset, sizeof leaf)) {
        params->lms.level[path->levels] = level;
        path->leaf[path->levels++] = hbs_load32_be(leaf);
        if (path->levels == levels) {
            params->lms.levels = (uint8_t)levels;
            params->from_key = false;
            return HBS_BOOT_OK;
        }
        uint8_t codes[HBS_LMS_CODES_BYTES];
        offset += hbs_lms_signature_bytes(&level);
        if (!copy(pinned->signature, codes, offset, sizeof codes) ||
            hbs_lms_decode(&level, codes) != HBS_OK) {
            break;
        }
        offset += hbs_lms_key_bytes(&level);
    }
    return HBS_BOOT_SIGNATURE;
}

static hbs_boot_status read_xmss(hbs_leaf_path *path, hbs_pinned_signature *pinned,
                                 const hbs_boot_key *key) {
    hbs_params set;
    uint8_t bytes[8];
    if (hbs_xmss_read_key(&set, &key->params, key->public_key.bytes, key->public_key.size) !=
        HBS_OK) {
        return HBS_BOOT_UNSUPPORTED;
    }
    if (!pin(pinned, bytes, 0, sizeof bytes)) {
        return HBS_BOOT_SIGNATURE;
    }
    uint64_t index = hbs_load_bytes_be(bytes, hbs_xmss_index_bytes(&set.xmss));
    unsigned height = set.xmss.h / set.xmss.d;
    path->levels = set.xmss.d <= HBS_BOOT_MAX_LEVELS ? set.xmss.d : 0;
    for (unsigned level = path->levels; level-- > 0; index >>= height) {
        path->leaf[level] = (uint32_t)index & ((UINT32_C(1) << height) - 1);
    }
    return HBS_BOOT_OK;
}

hbs_boot_status hbs_read_path(hbs_leaf_path *path, hbs_pinned_signature *pinned, hbs_boot_key *key,
                              hbs_bytes signature) {
    pinned->signature = signature;
    pinned->count = path->levels = 0;
    if (hbs_lms_is_family(&key->params)) {
        return read_lms(path, pinned, key);
    }
    return hbs_xmss_is_family(&key->params) ? read_xmss(path, pinned, key) : HBS_BOOT_OK;
}

static bool read_pinned(void *context, size_t offset, uint8_t *out, size_t size) {
    const hbs_pinned_signature *pinned = context;
    memcpy(out, pinned->signature.bytes + offset, size);
    for (unsigned i = 0; i < pinned->count; i++) {
        size_t start = pinned->pins[i].offset, end = hbs_min(start + 4, offset + size);
        for (size_t at = hbs_max(start, offset); at < end; at++) {
            out[at - offset] = pinned->pins[i].word[at - start];
        }
    }
    return true;
}

hbs_source hbs_pinned_source(hbs_pinned_signature *pinned) {
    return (hbs_source){.size = pinned->signature.size, .read = read_pinned, .context = pinned};
}
