// What the verifier's two ports are wired to in simulation. Both throw if it misuses them.
#ifndef PORTS_H
#define PORTS_H

#include <cstdint>
#include <cstdio>
#include <stdexcept>
#include <utility>
#include <vector>

#include "Vlms_verifier.h"
#include "input_file.h"

// Seeded stalls, and noise for wires that carry nothing. Seed 0 never stalls.
class Noise {
  public:
    explicit Noise(uint32_t seed) : stalling(seed != 0), state(seed) {
    }

    uint32_t next() {
        state = state * 6364136223846793005U + 1442695040888963407U;
        return static_cast<uint32_t>(state >> 32);
    }

    // Mostly short, but now and then longer than a compression.
    uint32_t delay(uint32_t usual) {
        if (!stalling) {
            return usual;
        }
        return next() % 32 == 0 ? next() % 200 : next() % 4;
    }

  private:
    bool stalling;
    uint64_t state;
};

// Without stalls it answers in the cycle after a request, as block RAM does.
class MemoryPort {
  public:
    MemoryPort(std::vector<uint8_t> key_bytes, std::vector<uint8_t> signature_bytes)
        : key(std::move(key_bytes)), signature(std::move(signature_bytes)) {
    }

    // Returns whether a word passes in this cycle.
    bool drive(Vlms_verifier &core, Noise &noise) {
        const auto request = std::make_pair(core.read_key != 0, size_t{core.read_address});
        core.read_ready = 0;
        core.read_data = noise.next();
        if (pending && (core.read_valid == 0 || request != requested)) {
            throw std::runtime_error("the core withdrew a read");
        }
        if (core.read_valid == 0) {
            return false;
        }
        if (!pending) {
            requested = request;
            wait = noise.delay(1);
        }
        pending = wait-- > 0;
        if (!pending) {
            core.read_ready = 1;
            core.read_data = (request.first ? key : signature).take(request.second);
        }
        return !pending;
    }

  private:
    class Region {
      public:
        explicit Region(std::vector<uint8_t> content)
            : bytes(std::move(content)), taken(bytes.size() / 4) {
        }

        uint32_t take(size_t address) {
            if (address >= taken.size()) {
                throw std::runtime_error("the core read past a length");
            }
            if (taken[address]) {
                throw std::runtime_error("the core read a word twice");
            }
            taken[address] = true;
            uint32_t word = 0;
            for (size_t i = 0; i < 4; i++) {
                word = word << 8 | bytes[4 * address + i];
            }
            return word;
        }

      private:
        std::vector<uint8_t> bytes;
        std::vector<bool> taken;
    };

    Region key, signature;
    bool pending = false;
    std::pair<bool, size_t> requested;
    uint32_t wait = 0;
};

// Without stalls it offers a byte in every cycle.
class MessagePort {
  public:
    explicit MessagePort(const char *path) : file(path), byte(file.next()) {
    }

    // Returns whether a byte, or the end, passes in this cycle.
    bool drive(Vlms_verifier &core, Noise &noise) {
        const bool offered = !ended && wait == 0;
        core.message_valid = offered ? 1 : 0;
        core.message_end = offered ? byte == EOF : noise.next() % 2 == 0;
        core.message_data = static_cast<uint8_t>(noise.next());
        if (!offered) {
            wait -= wait > 0 ? 1 : 0;
            return false;
        }
        if (byte != EOF) {
            core.message_data = static_cast<uint8_t>(byte);
        }
        if (core.message_ready == 0) {
            return false;
        }
        ended = byte == EOF;
        byte = ended ? EOF : file.next();
        wait = noise.delay(0);
        return true;
    }

  private:
    InputFile file;
    int byte;
    bool ended = false;
    uint32_t wait = 0;
};

#endif
