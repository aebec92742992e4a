#!/usr/bin/env bash
# Prints the command for an LLVM tool, of version 19 if that is installed. Homebrew keeps its LLVM
# off the PATH, where Apple's clang, which has no libFuzzer, would be found instead.
set -euo pipefail

if command -v "$1-19" > /dev/null; then
    echo "$1-19"
elif prefix=$(brew --prefix 2> /dev/null) && [ -x "$prefix/opt/llvm@19/bin/$1" ]; then
    echo "$prefix/opt/llvm@19/bin/$1"
else
    echo "$1"
fi
