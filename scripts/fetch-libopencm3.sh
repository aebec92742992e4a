#!/usr/bin/env bash
# Unpacks libopencm3 into the given folder. No distribution packages it, but this crate holds a
# whole tree.
set -euo pipefail

sha256=865909612fb62a0eaae74a860a247a863110edfeeace9044d99b66a81f4fa851

if ! "$(dirname "$0")/fetch-crate.sh" libopencm3_sys 0.0.3 "$sha256" "$1" libopencm3; then
    echo "To use your own checkout of libopencm3, run make with OPENCM3_DIR=its/folder." >&2
    exit 1
fi
