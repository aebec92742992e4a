#!/usr/bin/env bash
# Checks for what the build and the tests need. On Debian it installs what is missing, after
# saying so. Elsewhere it names the packages.
set -euo pipefail

has() { command -v "$1" > /dev/null; }
has_library() { pkg-config --exists "$1" 2> /dev/null; }
has_newlib() { [ -f "$(arm-none-eabi-gcc -print-file-name=libc.a 2> /dev/null)" ]; }
has_c_library() { echo '#include <stdio.h>' | cc -E - > /dev/null 2>&1; }
has_venv() { python3 -c 'import ensurepip, venv' 2> /dev/null; }
has_certificates() { ! on_debian || [ -s /etc/ssl/certs/ca-certificates.crt ]; }
has_llvm() { has "$1-19" || { ! on_debian && has "$1"; }; }
has_libfuzzer() {
    local clang=clang
    has clang-19 && clang="clang-19"
    has_llvm clang && compgen -G "$($clang -print-resource-dir)/lib/*/libclang_rt.fuzzer*" > /dev/null
}
has_valgrind() { [ "$(uname)" != Linux ] || has valgrind; }
has_jdk() { java --list-modules 2> /dev/null | grep '^jdk.compiler' > /dev/null; }
has_bouncy_castle() { [ -f "${BCPROV_JAR:-/usr/share/java/bcprov.jar}" ]; }
has_browser() { [ -n "${CHROMIUM:-}" ] || has chromium || has chromium-browser; }
has_wine() { [ -z "${LEAFSIGN_SLOW:-}" ] || has wine; }
on_debian() { [ -f /etc/debian_version ] && has apt-get; }

# Cargo only downloads libopencm3, with a command that it has had since 1.82.
has_libopencm3_source() {
    [ -f "${OPENCM3_DIR:-build/libopencm3}/Makefile" ] || cargo info --help > /dev/null 2>&1
}

cargo_package() {
    if on_debian && grep -q '^12\.' /etc/debian_version; then echo cargo-web; else echo cargo; fi
}

# Each line: a check, then the package on Debian, Fedora and Homebrew.
requirements() {
    cat << END
has cc|gcc|gcc|gcc
has g++|g++|gcc-c++|gcc
has_c_library|libc6-dev|glibc-devel|gcc
has git|git|git|git
has npm|npm|npm|node
has openssl|openssl|openssl|openssl
has_certificates|ca-certificates|ca-certificates|ca-certificates
has pkg-config|pkg-config|pkgconf|pkgconf
has emcc|emscripten|emscripten|emscripten
has arm-none-eabi-gcc|gcc-arm-none-eabi|arm-none-eabi-gcc-cs|gcc-arm-embedded
has_newlib|libnewlib-arm-none-eabi|arm-none-eabi-newlib|gcc-arm-embedded
has_libopencm3_source|$(cargo_package)|cargo|rust
has_library unicorn|libunicorn-dev|unicorn-devel|unicorn
has_library capstone|libcapstone-dev|capstone-devel|capstone
has_library libelf|libelf-dev|elfutils-libelf-devel|libelf
has_library cmocka|libcmocka-dev|libcmocka-devel|cmocka
has_venv|python3-venv|python3|python
has_llvm clang-format|clang-format-19|clang19-tools-extra|llvm@19
has_llvm clang-tidy|clang-tidy-19|clang19-tools-extra|llvm@19
has_libfuzzer|clang-19 libclang-rt-19-dev|clang19 compiler-rt19|llvm@19
has_valgrind|valgrind|valgrind-devel|valgrind
has shellcheck|shellcheck|ShellCheck|shellcheck
has_jdk|default-jdk-headless|java-devel|openjdk
has_bouncy_castle|libbcprov-java|bouncycastle|(set BCPROV_JAR to a bcprov jar)
has cmake|cmake|cmake|cmake
has qemu-system-arm|qemu-system-arm|qemu-system-arm|qemu
has_browser|chromium|chromium|chromium
has_wine|wine wine64|wine|wine-stable
END
}

# The packages of one column whose check fails.
missing() {
    requirements | while IFS='|' read -r -a row; do
        ${row[0]} < /dev/null || echo "${row[$1]}"
    done | sort -u | paste -s -d ' ' -
}

check_node() {
    local recent='const [major, minor] = process.versions.node.split(".").map(Number);
        process.exit(major > 22 || (major === 22 && minor >= 13) || (major === 20 && minor >= 19) ? 0 : 1)'
    if ! node -e "$recent" 2> /dev/null; then
        echo "Building leafsign needs Node 20.19, 22.13 or newer." >&2
        exit 1
    fi
}

install_on_debian() {
    local as_root=()
    echo "Installing these Debian packages: $*"
    if [ "$(id -u)" != 0 ]; then
        has sudo || { echo "There is no sudo here. As root, run: apt-get install $*" >&2; exit 1; }
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "$@" > /dev/null
}

check_node
read -r -a packages <<< "$(missing 1)"
if [ ${#packages[@]} -gt 0 ] && on_debian; then
    install_on_debian "${packages[@]}"
    read -r -a packages <<< "$(missing 1)"
fi
if [ ${#packages[@]} -gt 0 ]; then
    {
        echo "Some tools are missing. Install these packages, or your system's names for them:"
        echo "  Debian, Ubuntu: ${packages[*]}"
        echo "  Fedora:         $(missing 2)"
        echo "  Homebrew:       $(missing 3)"
    } >&2
    exit 1
fi
