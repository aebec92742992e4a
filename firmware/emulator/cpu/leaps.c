/*
 * We stand in for functions of Unicorn's translator. For each instruction, it makes constants of
 * the address and of the hook's context, which is the board. It then emits the call of the hook,
 * and a check whether the hook has stopped the run.
 */
#include "cpu/leaps.h"

#include "cpu/code.h"
#include "cpu/stand_in.h"
#include "memory.h"

void tcg_func_start_arm(void *translator);
void *tcg_const_i64_arm(void *translator, int64_t value);
void tcg_gen_callN_arm(void *translator, void *function, void *result, int count, void *arguments);
void check_exit_request_arm(void *translator);

static const emu_board *leaping_board;
static void *leapt_hook;

static uint32_t translated_address;
static bool block_has_hook, hook_was_left_out;

/* What an IT may skip, and what follows that, keeps its hook: a gap has only one meaning. */
bool leaps_allowed(const emu_board *board, uint32_t address) {
    const uint32_t reach = 2 + LONGEST_IT_BLOCK;
    if (address % CODE_PAGE_SIZE < reach || memory_holding(board, address, 4) != MEMORY_FLASH) {
        return false;
    }
    const uint8_t *code = memory_bytes(board, address, 4);
    for (uint32_t back = 2; back <= reach; back += 2) {
        if (instruction_is_it(code - back)) {
            return false;
        }
    }
    return code_at(board, address)->is_plain;
}

void tcg_func_start_arm(void *translator) {
    FIND_ORIGINAL(tcg_func_start_arm);
    block_has_hook = false;
    original(translator);
}

void *tcg_const_i64_arm(void *translator, int64_t value) {
    FIND_ORIGINAL(tcg_const_i64_arm);
    if (value != (intptr_t)leaping_board) {
        translated_address = (uint32_t)value;
    }
    return original(translator, value);
}

void tcg_gen_callN_arm(void *translator, void *function, void *result, int count, void *arguments) {
    FIND_ORIGINAL(tcg_gen_callN_arm);
    bool is_hook = function == leapt_hook;
    hook_was_left_out =
        is_hook && block_has_hook && leaps_allowed(leaping_board, translated_address);
    block_has_hook |= is_hook;
    if (!hook_was_left_out) {
        original(translator, function, result, count, arguments);
    }
}

void check_exit_request_arm(void *translator) {
    FIND_ORIGINAL(check_exit_request_arm);
    if (!hook_was_left_out) {
        original(translator);
    }
    hook_was_left_out = false;
}

void leaps_start(const emu_board *board, uc_cb_hookcode_t hook) {
    if (unicorn_internals_are_known()) {
        leaping_board = board;
        leapt_hook = (void *)hook;
    }
}
