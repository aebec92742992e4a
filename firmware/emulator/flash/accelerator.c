#include "flash/accelerator.h"

#include "cpu/trace.h"
#include "fault.h"
#include "flash/line_cache.h"
#include "idle/loop.h"
#include "memory.h"

enum {
    INSTRUCTION_LINES = 64,
    DATA_LINES = 8,
};

#define NO_LINE UINT32_MAX

typedef struct emu_accelerator {
    accelerator_settings settings;
    line_cache *instructions, *data;
    uint32_t current_line, prefetched_line;
    unsigned prefetch_left; /* cycles until that line has been read... */
    bool has_filled;        /* a cache line, in this step */
    uint64_t stepped_at;    /* ...from this one */
} emu_accelerator;

void accelerator_create(emu_board *board) {
    emu_accelerator *art = allocate(sizeof *art);
    /* A prefetch, or a load of many words, can run past the end. */
    uint32_t lines = board->chip->memories[MEMORY_FLASH].size / FLASH_LINE_SIZE + UINT8_MAX;
    art->instructions = line_cache_create(INSTRUCTION_LINES, lines);
    art->data = line_cache_create(DATA_LINES, lines);
    board->accelerator = art;
}

void accelerator_configure(emu_board *board, accelerator_settings settings) {
    emu_accelerator *art = board->accelerator;
    if (art->settings.wait_states == 0) {
        art->current_line = art->prefetched_line = NO_LINE;
        art->prefetch_left = 0;
    }
    /* Without wait states the caches are not followed, so they start empty afterwards. */
    if (settings.instructions.in_reset || settings.wait_states == 0) {
        line_cache_clear(art->instructions);
    }
    if (settings.data.in_reset || settings.wait_states == 0) {
        line_cache_clear(art->data);
    }
    art->settings = settings;
    board->checks =
        settings.wait_states > 0 ? CHECK_ALIGNMENT | CHECK_WAIT_STATES : CHECK_ALIGNMENT;
}

static bool is_usable(cache_setting setting) {
    return setting.enabled && !setting.in_reset;
}

/* The flash reads one line at a time, so a prefetch that is under way has to end first. */
static unsigned finish_prefetch(emu_accelerator *art) {
    unsigned stall = art->prefetch_left;
    art->prefetch_left = 0;
    return stall;
}

static unsigned enter_line(emu_accelerator *art, uint32_t line) {
    if (line == art->current_line) {
        return 0;
    }
    art->current_line = line;
    bool caching = is_usable(art->settings.instructions);
    unsigned stall = 0;
    if (!caching || !line_cache_use(art->instructions, line)) {
        stall =
            finish_prefetch(art) + (line == art->prefetched_line ? 0 : art->settings.wait_states);
        /* Only a miss fills the cache. We count a prefetch that comes too late as one. */
        if (caching && stall > 0) {
            line_cache_add(art->instructions, line);
            art->has_filled = true;
        }
    }
    bool next_is_at_hand = line + 1 == art->prefetched_line ||
                           (caching && line_cache_holds(art->instructions, line + 1));
    if (art->settings.prefetch && !next_is_at_hand) {
        art->prefetched_line = line + 1;
        art->prefetch_left = art->settings.wait_states + 1;
    }
    return stall;
}

static unsigned load_line(emu_accelerator *art, uint32_t line) {
    if (is_usable(art->settings.data)) {
        if (line_cache_use(art->data, line)) {
            return 0;
        }
        line_cache_add(art->data, line);
        art->has_filled = true;
    }
    return finish_prefetch(art) + art->settings.wait_states;
}

bool accelerator_may_stall(uint32_t previous, uint32_t address,
                           const emu_instruction *instruction) {
    return address / FLASH_LINE_SIZE != previous / FLASH_LINE_SIZE ||
           (address + instruction->size - 1) / FLASH_LINE_SIZE != previous / FLASH_LINE_SIZE ||
           memory_may_load_from_flash(instruction);
}

void accelerator_note_skip(const emu_board *board, uint64_t cycles) {
    board->accelerator->stepped_at += cycles;
}

void accelerator_step(emu_board *board, const emu_instruction *instruction, unsigned cycles) {
    emu_accelerator *art = board->accelerator;
    art->prefetch_left -=
        (unsigned)earlier(art->prefetch_left, board->cycles - cycles - art->stepped_at);
    uint32_t code = memory_flash_offset(board, board->pc);
    if (code != NOT_IN_FLASH) {
        board->cycles += enter_line(art, code / FLASH_LINE_SIZE);
        board->cycles += enter_line(art, (code + instruction->size - 1) / FLASH_LINE_SIZE);
    }
    uint32_t data = memory_loads_from_flash(board, instruction);
    if (data != NOT_IN_FLASH) {
        uint32_t last = (data + instruction->access.size - 1) / FLASH_LINE_SIZE;
        for (uint32_t line = data / FLASH_LINE_SIZE; line <= last; line++) {
            board->cycles += load_line(art, line);
        }
    }
    art->stepped_at = board->cycles - cycles;
    if (art->has_filled) {
        art->has_filled = false;
        loop_note_effect(board);
    }
}
