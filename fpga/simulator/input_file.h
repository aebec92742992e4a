// A file that is read once, and throws if it cannot be.
#ifndef INPUT_FILE_H
#define INPUT_FILE_H

#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <stdexcept>
#include <string>
#include <vector>

class InputFile {
  public:
    explicit InputFile(const char *name) : path(name), file(std::fopen(name, "rb")) {
        if (file == nullptr) {
            fail();
        }
    }
    InputFile(const InputFile &) = delete;
    InputFile &operator=(const InputFile &) = delete;
    ~InputFile() {
        (void)std::fclose(file);
    }

    // A byte, or EOF.
    int next() {
        const int byte = std::fgetc(file);
        if (byte == EOF && std::ferror(file) != 0) {
            fail();
        }
        return byte;
    }

    std::vector<uint8_t> up_to(size_t most) {
        std::vector<uint8_t> bytes;
        for (int byte = next(); byte != EOF && bytes.size() < most; byte = next()) {
            bytes.push_back(static_cast<uint8_t>(byte));
        }
        return bytes;
    }

  private:
    [[noreturn]] void fail() const {
        throw std::runtime_error(std::string("cannot read ") + path + ": " + std::strerror(errno));
    }

    const char *path;
    std::FILE *file;
};

#endif
