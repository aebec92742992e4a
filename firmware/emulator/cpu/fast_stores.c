/* We stand in for the function that fills Unicorn's TLB, and mark the new entry. */
#include "cpu/fast_stores.h"

#include "cpu/stand_in.h"
#include "memory.h"

/* `attributes` is a structure of bit fields that fits one word. */
void tlb_set_page_with_attrs_arm(void *cpu, uint32_t address, uint64_t physical,
                                 uint32_t attributes, int permissions, int index, uint32_t size);

static const emu_board *fast_board;
static void *marked_cpu;
static void (*mark_dirty)(void *cpu, uint32_t address);
static void (*flush_tlb)(void *cpu);

void tlb_set_page_with_attrs_arm(void *cpu, uint32_t address, uint64_t physical,
                                 uint32_t attributes, int permissions, int index, uint32_t size) {
    FIND_ORIGINAL(tlb_set_page_with_attrs_arm);
    original(cpu, address, physical, attributes, permissions, index, size);
    emu_memory memory = fast_board != NULL ? memory_holding(fast_board, address, 1) : MEMORY_COUNT;
    if (memory == MEMORY_SRAM || memory == MEMORY_CCM) {
        mark_dirty(cpu, address);
        marked_cpu = cpu;
    }
}

void fast_stores_start(const emu_board *board) {
    mark_dirty = (void (*)(void *, uint32_t))dlsym(RTLD_NEXT, "tlb_set_dirty_arm");
    flush_tlb = (void (*)(void *))dlsym(RTLD_NEXT, "tlb_flush_arm");
    if (unicorn_internals_are_known() && mark_dirty != NULL && flush_tlb != NULL) {
        fast_board = board;
    }
}

void fast_stores_stop(void) {
    fast_board = NULL;
    if (marked_cpu != NULL) {
        flush_tlb(marked_cpu);
        marked_cpu = NULL;
    }
}
