# shellcheck shell=bash
# install_missing, for the set-up scripts to source. It runs under macOS's bash 3.2.

has() { command -v "$1" > /dev/null; }
has_venv() { python3 -c 'import ensurepip, venv' 2> /dev/null; }

# Prints the packages in one column of the rows whose check fails.
missing_packages() {
    local rows=$1 column=$2 row
    while IFS='|' read -r -a row; do
        [ ${#row[@]} = 0 ] || ${row[1]} < /dev/null || echo "${row[$column]}"
    done <<< "$rows" | sort -u | paste -s -d ' ' -
}

# Prints the rows of standard input that belong to any of the given groups.
rows_of_groups() {
    local row group
    while read -r row; do
        for group in "$@"; do
            if [[ " ${row%%|*} " == *" $group "* ]]; then
                echo "$row"
                break
            fi
        done
    done
}

apt_install() {
    local as_root=(env DEBIAN_FRONTEND=noninteractive)
    echo "Installing these packages with apt-get: $*"
    if [ "$(id -u)" != 0 ]; then
        has sudo || { echo "There is no sudo here. As root, run: apt-get install $*" >&2; exit 1; }
        as_root=(sudo "${as_root[@]}")
    fi
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -y -qq -o DPkg::Lock::Timeout=600 --no-install-recommends \
        "$@" > /dev/null
}

# Usage: install_missing GROUP... < TABLE
# Each row is "groups|check|Debian's packages|Fedora's|Homebrew's". With apt-get, this installs the
# packages whose check fails. Elsewhere it names them and fails.
#
# All callers share one lock, so a parallel make runs one apt-get at a time. The checks are under
# the lock too, or one could pass on a package that is only half installed.
install_missing() (
    rows=$(rows_of_groups "$@")
    if has apt-get; then
        exec 9< "${BASH_SOURCE[0]}"
        flock 9
    fi
    read -r -a packages <<< "$(missing_packages "$rows" 2)"
    if [ ${#packages[@]} -gt 0 ] && has apt-get; then
        apt_install "${packages[@]}" 9<&-
        read -r -a packages <<< "$(missing_packages "$rows" 2)"
    fi
    if [ ${#packages[@]} -gt 0 ]; then
        {
            echo "Some tools are missing. Install these packages, or your system's names for them:"
            echo "  Debian, Ubuntu: ${packages[*]}"
            echo "  Fedora:         $(missing_packages "$rows" 3)"
            echo "  Homebrew:       $(missing_packages "$rows" 4)"
        } >&2
        exit 1
    fi
)
