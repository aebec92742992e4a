// The example on a model of its board: `board FLASH`, with key.hex in the current folder.
// FLASH holds the bytes from 1 MiB on. Prints whether the system was released or held.
#include <cinttypes>

#include "Vicebreaker.h"
#include "input_file.h"

namespace {

// A SPI NOR flash in mode 0. It starts powered down, as an iCE40 leaves it.
class Flash {
  public:
    explicit Flash(const char *path) : bytes(InputFile(path).up_to(size_t{15} << 20)) {
    }

    void step(Vicebreaker &board) {
        const bool rose = board.flash_clock != 0 && !clock, fell = board.flash_clock == 0 && clock;
        clock = board.flash_clock != 0;
        cycles_awake += cycles_awake > 0 ? 1 : 0;
        if (board.flash_select_n != 0) {
            if (cycles_awake == 0 && bits == 8 && command == release_power_down) {
                cycles_awake = 1;
            }
            bits = command = 0;
            ready = cycles_awake > wake_cycles;
            board.flash_in = 1;
        } else if (rose) {
            command = bits < 32 ? command << 1 | board.flash_out : command;
            bits++;
        } else if (fell && ready && bits >= 32 && command >> 24 == read) {
            const size_t offset = (command & 0xffffff) + (bits - 32) / 8 - first_address;
            const unsigned byte = offset < bytes.size() ? bytes[offset] : 0xff;
            board.flash_in = (byte << bits % 8 & 0x80) != 0;
        }
    }

  private:
    static constexpr uint32_t read = 0x03, release_power_down = 0xab, first_address = 1 << 20;
    static constexpr uint64_t wake_cycles = 36; // 3 us at 12 MHz

    std::vector<uint8_t> bytes;
    uint32_t command = 0, bits = 0;
    uint64_t cycles_awake = 0;
    bool clock = false, ready = false;
};

void tick(Vicebreaker &board, Flash &flash) {
    board.clock = 0;
    board.eval();
    board.clock = 1;
    board.eval();
    flash.step(board);
}

void boot(Vicebreaker &board, Flash &flash) {
    uint64_t cycles = 0;
    for (; board.green_n != 0 && board.red_n != 0; cycles++) {
        if (board.system_reset == 0 || cycles > 20000000) {
            throw std::runtime_error("released early, or no verdict");
        }
        tick(board, flash);
    }
    // The verdict must last.
    for (int i = 0; i < 1000; i++) {
        tick(board, flash);
    }
    (void)std::printf("%s after %" PRIu64 " cycles\n",
                      board.system_reset != 0 ? "held" : "released", cycles);
}

void run(const char *path) {
    VerilatedContext context;
    context.randReset(2);
    context.randSeed(1);
    Vicebreaker board(&context);
    Flash flash(path);
    board.button_n = 1;
    board.eval();
    boot(board, flash);

    board.button_n = 0;
    for (int i = 0; i < 10; i++) {
        tick(board, flash);
    }
    board.button_n = 1;
    boot(board, flash);
}

} // namespace

int main(int argc, char **argv) {
    try {
        run(argc == 2 ? argv[1] : "");
        return 0;
    } catch (const std::exception &failure) {
        (void)std::fprintf(stderr, "board: %s\n", failure.what());
        return 2;
    }
}
