// Runs lms_verifier on raw files, cycle by cycle. See docs/fpga.md.
#include <cinttypes>
#include <cstdlib>

#include "ports.h"

namespace {

const char *const usage =
    "usage: simulate [--stalls SEED] [--reset-at CYCLE] KEY SIGNATURE MESSAGE ...\n"
    "  --stalls SEED     stall both ports at random\n"
    "  --reset-at CYCLE  reset each verification that lasts so long, and start it again\n"
    "Further triples of files run on the same core. Exits with 0 if it accepts them all,\n"
    "1 if it rejects any, and 2 on any other failure.";

// Far above any key or signature, so a file that is cut here still has a wrong length.
constexpr size_t longest_file = size_t{1} << 24;

// The longest that the core works between two transfers is a chain of 255 steps.
constexpr unsigned longest_silence = 20000;

struct Options {
    uint32_t stalls = 0, reset_at = 0;
};

enum class Outcome : uint8_t {
    accepted,
    rejected,
    interrupted
};

void tick(Vlms_verifier &core) {
    core.clock = 0;
    core.eval();
    core.clock = 1;
    core.eval();
}

void reset(Vlms_verifier &core) {
    core.reset = 1;
    tick(core);
    core.reset = 0;
    if (core.accept != 0 || core.reject != 0 || core.busy != 0) {
        throw std::runtime_error("the core is not idle after a reset");
    }
}

// `cycles` counts clock edges, from the one that takes `start` to the one that gives the verdict.
Outcome verify(Vlms_verifier &core, char *const *files, const Options &options, uint64_t &cycles) {
    auto key = InputFile(files[0]).up_to(longest_file);
    auto signature = InputFile(files[1]).up_to(longest_file);
    core.key_bytes = static_cast<uint32_t>(key.size());
    core.signature_bytes = static_cast<uint32_t>(signature.size());
    MemoryPort memory(std::move(key), std::move(signature));
    MessagePort message(files[2]);
    Noise noise(options.stalls);

    core.start = 1;
    tick(core);
    unsigned silence = 0;
    for (cycles = 1; core.busy != 0; cycles++) {
        if (core.accept != 0 || core.reject != 0) {
            throw std::runtime_error("the core gave a verdict midway");
        }
        if (cycles == options.reset_at) {
            reset(core);
            return Outcome::interrupted;
        }
        // A busy core must ignore these.
        core.start = noise.next() % 2 == 0;
        core.key_bytes = noise.next();
        core.signature_bytes = noise.next();

        const bool read = memory.drive(core, noise);
        const bool streamed = message.drive(core, noise);
        silence = read || streamed ? 0 : silence + 1;
        if (silence > longest_silence) {
            throw std::runtime_error("the core hangs");
        }
        tick(core);
    }
    if (core.accept == core.reject) {
        throw std::runtime_error("the core ended without one verdict");
    }
    return core.accept != 0 ? Outcome::accepted : Outcome::rejected;
}

uint32_t parse_number(const char *text) {
    char *end = nullptr;
    const long long number = std::strtoll(text, &end, 10);
    if (*end != '\0' || number < 1 || number > INT32_MAX) {
        throw std::runtime_error(std::string(text) + " is not a number from 1 to 2147483647");
    }
    return static_cast<uint32_t>(number);
}

int run(int count, char *const *words) {
    Options options;
    for (; count >= 2 && std::strncmp(words[0], "--", 2) == 0; count -= 2, words += 2) {
        if (std::strcmp(words[0], "--stalls") == 0) {
            options.stalls = parse_number(words[1]);
        } else if (std::strcmp(words[0], "--reset-at") == 0) {
            options.reset_at = parse_number(words[1]);
        } else {
            throw std::runtime_error(usage);
        }
    }
    if (count <= 0 || count % 3 != 0) {
        throw std::runtime_error(usage);
    }

    // Registers and memories with no initial value start at random.
    VerilatedContext context;
    context.randReset(2);
    context.randSeed(options.stalls == 0 ? 1 : static_cast<int>(options.stalls));
    Vlms_verifier core(&context);
    reset(core);

    int status = 0;
    for (; count > 0; count -= 3, words += 3) {
        uint64_t cycles = 0;
        Outcome outcome = verify(core, words, options, cycles);
        if (outcome == Outcome::interrupted) {
            (void)std::puts("reset");
            outcome = verify(core, words, {options.stalls, 0}, cycles);
        }
        const bool accepted = outcome == Outcome::accepted;
        (void)std::printf("%s\ncycles=%" PRIu64 "\n", accepted ? "accept" : "reject", cycles);
        status = accepted ? status : 1;
    }
    if (std::fflush(stdout) != 0) {
        throw std::runtime_error("cannot write the verdict");
    }
    return status;
}

} // namespace

int main(int argc, char **argv) {
    try {
        return run(argc - 1, argv + 1);
    } catch (const std::exception &failure) {
        (void)std::fprintf(stderr, "simulate: %s\n", failure.what());
        return 2;
    }
}
