#!/usr/bin/env bash
# Puts conda-forge's Node for Windows into the folder of the argument.
set -euo pipefail

if ! command -v micromamba > /dev/null; then
    echo "The tests under Wine need Node for Windows. Install micromamba, which fetches it," >&2
    echo "or set WINDOWS_NODE to a node.exe." >&2
    exit 1
fi
echo "Installing Node for Windows into $1"
mkdir -p "$(dirname "$1")"
micromamba create --quiet --yes --platform win-64 --prefix "$PWD/$1" \
    --override-channels --channel conda-forge nodejs=20
