#!/usr/bin/env bash
# Checks for the tools of the named jobs: simulate, synthesise, route or prove. On Debian it
# installs what is missing, after saying so. Elsewhere it names the packages.
set -euo pipefail

has() { command -v "$1" > /dev/null; }
has_venv() { python3 -c 'import ensurepip, venv' 2> /dev/null; }

# Each line: a job, a check, then the package on Debian, Fedora and Homebrew.
requirements() {
    cat << END
simulate|has verilator|verilator|verilator|verilator
simulate|has g++|g++|gcc-c++|gcc
synthesise|has yosys|yosys|yosys|yosys
synthesise|has node|nodejs|nodejs|node
route|has nextpnr-ice40|nextpnr-ice40|nextpnr|nextpnr-ice40
route|has icepack|fpga-icestorm|icestorm|icestorm
prove|has yosys|yosys|yosys|yosys
prove|has z3|z3|z3|z3
prove|has_venv|python3-venv|python3|python
END
}

jobs=" $* "

# The packages of one column whose check fails.
missing() {
    requirements | while IFS='|' read -r -a row; do
        [[ $jobs != *" ${row[0]} "* ]] || ${row[1]} < /dev/null || echo "${row[$1]}"
    done | sort -u | paste -s -d ' ' -
}

install_on_debian() {
    local as_root=()
    # A parallel make may be installing for another job.
    exec 9< "$0" && flock 9
    echo "Installing these Debian packages: $*"
    if [ "$(id -u)" != 0 ]; then
        has sudo || { echo "There is no sudo here. As root, run: apt-get install $*" >&2; exit 1; }
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq \
        -o DPkg::Lock::Timeout=600 --no-install-recommends "$@" > /dev/null
}

read -r -a packages <<< "$(missing 2)"
if [ ${#packages[@]} -gt 0 ] && [ -f /etc/debian_version ] && has apt-get; then
    install_on_debian "${packages[@]}"
    read -r -a packages <<< "$(missing 2)"
fi
if [ ${#packages[@]} -gt 0 ]; then
    {
        echo "Some tools are missing. Install these packages, or your system's names for them:"
        echo "  Debian, Ubuntu: ${packages[*]}"
        echo "  Fedora:         $(missing 3)"
        echo "  Homebrew:       $(missing 4)"
    } >&2
    exit 1
fi
