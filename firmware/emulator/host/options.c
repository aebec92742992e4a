#include "host/options.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "boards/list.h"
#include "fault.h"

enum {
    DEFAULT_BAUD = 115200,
    DEFAULT_SEED = 2,
    MAX_BAUD = 12000000,
    MAX_RAM_KB = 128,
    PAGE_KB = 4
};

static const char help[] =
    "Usage: emulator [OPTION]... [IMAGE.elf | IMAGE.bin]\n"
    "\n"
    "Runs an STM32F4 image, with USART2 on standard input and output, until standard\n"
    "output is closed or the firmware faults. SIGUSR1 presses the reset button.\n"
    "\n"
    "  --board NAME         one of these, and by default the first:\n"
    "                       " BOARD_NAMES "\n"
    "  --load ADDRESS:FILE  also flash a binary file, for example 0x08020000:app.bin\n"
    "  --flash FILE         keep the flash memory in this file; a missing one starts erased\n"
    "  --cut-power N        cut the power during the Nth program or erase operation\n"
    "  --seed N             how that tears it: 0 changes no bit, 1 all, others some (default 2)\n"
    "  --baud N             the rate of the far end of the serial line (default 115200, 8N1)\n"
    "  --dead-crystal       the external oscillator (HSE) never becomes ready\n"
    "  --ram KB             only this much SRAM, a multiple of 4, and no CCM\n"
    "  --help               show this text\n"
    "\n"
    "Exit status: 0 output closed, 1 firmware fault, 2 bad arguments or image, 3 power cut.\n";

static uint32_t parse_number(const char *option, const char *text, uint32_t least, uint32_t most) {
    char *end = NULL;
    unsigned long long number = strtoull(text, &end, 10);
    if (!isdigit((unsigned char)text[0]) || *end != '\0' || number < least || number > most) {
        fail("%s needs a whole number from %u to %u, not \"%s\"", option, least, most, text);
    }
    return (uint32_t)number;
}

static const emu_board_type *parse_board(const char *name) {
    for (const emu_board_type *type = board_types; type->name != NULL; type++) {
        if (strcmp(type->name, name) == 0) {
            return type;
        }
    }
    fail("unknown board \"%s\" (try --help)", name);
}

static emu_binary parse_binary(const char *text) {
    char *end = NULL;
    unsigned long long address = strtoull(text, &end, 16);
    if (strncmp(text, "0x", 2) != 0 || *end != ':' || end[1] == '\0' || address > UINT32_MAX) {
        fail("--load needs ADDRESS:FILE, as in 0x08020000:app.bin, not \"%s\"", text);
    }
    return (emu_binary){end + 1, (uint32_t)address};
}

static void add_binary(emu_options *options, emu_binary binary) {
    if (options->binary_count == COUNT(options->binaries)) {
        fail("more than %zu binary files given", COUNT(options->binaries));
    }
    options->binaries[options->binary_count++] = binary;
}

static void set_value(emu_options *options, const char *option, const char *value) {
    if (strcmp(option, "--board") == 0) {
        options->board = parse_board(value);
    } else if (strcmp(option, "--load") == 0) {
        add_binary(options, parse_binary(value));
    } else if (strcmp(option, "--flash") == 0) {
        if (value[0] == '\0') {
            fail("--flash needs a file name");
        }
        options->flash_file = value;
    } else if (strcmp(option, "--cut-power") == 0) {
        options->cut_power = parse_number(option, value, 1, UINT32_MAX);
    } else if (strcmp(option, "--seed") == 0) {
        options->seed = parse_number(option, value, 0, UINT32_MAX);
    } else if (strcmp(option, "--baud") == 0) {
        options->baud = parse_number(option, value, 1, MAX_BAUD);
    } else if (strcmp(option, "--ram") == 0) {
        options->ram_kb = parse_number(option, value, 1, MAX_RAM_KB);
        if (options->ram_kb % PAGE_KB != 0) {
            fail("--ram needs a multiple of %d", PAGE_KB);
        }
    } else {
        fail("unknown option %s (try --help)", option);
    }
}

static bool is_binary(const char *path) {
    const char *extension = strrchr(path, '.');
    return extension != NULL && strcmp(extension, ".bin") == 0;
}

emu_options options_parse(int argc, char **argv) {
    emu_options options = {.board = board_types, .baud = DEFAULT_BAUD, .seed = DEFAULT_SEED};
    for (int i = 1; i < argc; i++) {
        const char *argument = argv[i];
        if (strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0) {
            (void)fputs(help, stdout);
            exit(0);
        } else if (strcmp(argument, "--dead-crystal") == 0) {
            options.dead_crystal = true;
        } else if (argument[0] == '-') {
            i++;
            set_value(&options, argument, i < argc ? argv[i] : "");
        } else if (options.image != NULL) {
            fail("more than one image given (try --help)");
        } else {
            options.image = argument;
        }
    }
    if (options.image != NULL && is_binary(options.image)) {
        uint32_t flash_start = options.board->chip->memories[MEMORY_FLASH].base;
        add_binary(&options, (emu_binary){options.image, flash_start});
        options.image = NULL;
    }
    if (options.image == NULL && options.binary_count == 0 && options.flash_file == NULL) {
        fail("no image given (try --help)");
    }
    return options;
}
