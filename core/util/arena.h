/* Divides a workspace. With a NULL base it only counts bytes, so one function can both size a
 * workspace and lay it out. */
#ifndef HBS_UTIL_ARENA_H
#define HBS_UTIL_ARENA_H

#include "util/bytes.h"

typedef struct {
    uint8_t *base;
    size_t used;
} hbs_arena;

static inline void *hbs_arena_take(hbs_arena *arena, size_t size) {
    void *piece = arena->base == NULL ? NULL : arena->base + arena->used;
    arena->used += hbs_aligned(size);
    return piece;
}

static inline bool hbs_work_fits(const void *work, size_t work_bytes, size_t needed) {
    return work != NULL && (uintptr_t)work % HBS_WORK_ALIGN == 0 && work_bytes >= needed;
}

#endif
