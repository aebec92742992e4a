#include "bus.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "fault.h"
#include "idle/loop.h"
#include "peripherals/rcc.h"

/* The parts of the address space that hold registers: system memory, peripherals, the core. */
static const emu_region register_regions[] = {
    {0x1FFF0000, 0x10000},
    {0x40000000, 0x20000000},
    {0xE0000000, 0x100000},
};

typedef struct {
    emu_board *board;
    uint32_t base;
} bus_window;

void device_fault(const emu_device *device, const char *format, ...) {
    char cause[200];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    fault(device->board, device->board->access_address, "%s: %s", device->peripheral->name, cause);
}

void device_unknown_register(const emu_device *device) {
    device_fault(device, "this register is reserved or not modelled");
}

void device_reset(emu_device *device) {
    const emu_model *model = device->peripheral->model;
    memset(device->state, 0, model->state_size);
    if (model->reset != NULL) {
        model->reset(device);
    }
}

void device_settle(emu_device *device) {
    if (device->peripheral->model->settle != NULL) {
        device->peripheral->model->settle(device);
    }
}

void bus_settle_all(const emu_board *board) {
    for (emu_device_id id = 0; id < DEVICE_COUNT; id++) {
        device_settle(bus_device(board, id));
    }
}

void bus_check_clocks(const emu_board *board) {
    for (emu_device_id id = 0; id < DEVICE_COUNT; id++) {
        if (peripheral_map[id].model->check_clocks != NULL) {
            peripheral_map[id].model->check_clocks(bus_device(board, id));
        }
    }
}

static emu_device *device_at(const emu_board *board, uint32_t address) {
    for (emu_device_id id = 0; id < DEVICE_COUNT; id++) {
        emu_region region = peripheral_map[id].region;
        if (address - region.base >= region.size) {
            continue;
        }
        if (board->chip->missing_devices & BIT(id)) {
            fault(board, address, "the %s has no %s", board->chip->name, peripheral_map[id].name);
        }
        return bus_device(board, id);
    }
    fault(board, address, "no modelled peripheral is at this address");
}

static emu_device *begin_access(emu_board *board, uint32_t address, unsigned size) {
    board->access_address = address;
    emu_device *device = device_at(board, address);
    if (!rcc_is_enabled(device)) {
        device_fault(device, "accessed while its clock is off");
    }
    if (rcc_holds_in_reset(device)) {
        device_fault(device, "accessed while held in reset");
    }
    if (device->peripheral->bus == BUS_CORE && size != 4) {
        device_fault(device, "only word accesses are modelled");
    }
    device_settle(device);
    return device;
}

static uint32_t word_offset(const emu_device *device, uint32_t address) {
    return (address - device->peripheral->region.base) & ~UINT32_C(3);
}

static uint32_t size_mask(unsigned size) {
    return size < 4 ? BIT(8 * size) - 1 : UINT32_MAX;
}

static uint64_t on_read(uc_engine *engine, uint64_t offset, unsigned size, void *context) {
    (void)engine;
    const bus_window *window = context;
    uint32_t address = window->base + (uint32_t)offset;
    emu_device *device = begin_access(window->board, address, size);
    uint32_t word = device->peripheral->model->read(device, word_offset(device, address));
    loop_note_access(window->board);
    return (word >> (8 * (address % 4))) & size_mask(size);
}

/* The APB bridges repeat a byte or halfword across the word; on AHB the rest keeps its value. */
static uint32_t widen(emu_device *device, uint32_t address, unsigned size, uint32_t value) {
    emu_bus bus = device->peripheral->bus;
    if (bus == BUS_APB1 || bus == BUS_APB2) {
        return value * (UINT32_MAX / size_mask(size));
    }
    unsigned shift = 8 * (address % 4);
    uint32_t word = device->peripheral->model->read(device, word_offset(device, address));
    return (word & ~(size_mask(size) << shift)) | value << shift;
}

static void on_write(uc_engine *engine, uint64_t offset, unsigned size, uint64_t value,
                     void *context) {
    (void)engine;
    const bus_window *window = context;
    uint32_t address = window->base + (uint32_t)offset;
    emu_device *device = begin_access(window->board, address, size);
    const emu_model *model = device->peripheral->model;
    if (model->write == NULL) {
        device_fault(device, "it is read-only");
    }
    uint32_t word = (uint32_t)value & size_mask(size);
    word = size < 4 ? widen(device, address, size, word) : word;
    uint32_t target = word_offset(device, address);
    if (model->is_plain == NULL || !model->is_plain(target) ||
        model->read(device, target) != word) {
        loop_note_effect(window->board);
    }
    model->write(device, target, word);
    loop_note_access(window->board);
}

void bus_create(emu_board *board) {
    board->devices = allocate(DEVICE_COUNT * sizeof *board->devices);
    for (emu_device_id id = 0; id < DEVICE_COUNT; id++) {
        const emu_peripheral *peripheral = &peripheral_map[id];
        board->devices[id] =
            (emu_device){board, peripheral, allocate(peripheral->model->state_size)};
        device_reset(&board->devices[id]);
    }
    for (size_t i = 0; i < COUNT(register_regions); i++) {
        emu_region region = register_regions[i];
        bus_window *window = allocate(sizeof *window);
        *window = (bus_window){board, region.base};
        require_ok(uc_mmio_map(board->engine, region.base, region.size, on_read, window, on_write,
                               window));
    }
}
