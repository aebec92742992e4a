#!/usr/bin/env bash
# Usage: fetch-crate.sh NAME VERSION SHA256 DESTINATION FOLDER...
# Unpacks the folders of a crate into DESTINATION, without the first part of their paths.
#
# Cargo 1.82 or newer does the download if it is installed, since it may be set up with a mirror.
# Otherwise curl does, which spares the install of Rust.
set -euo pipefail

name=$1 version=$2 sha256=$3 destination=$4
shift 4
crate=$name-$version

is_expected() {
    [ -f "$1" ] && [ "$(node -p 'crypto.createHash("sha256")
        .update(fs.readFileSync(0)).digest("hex")' < "$1")" = "$sha256" ]
}

in_cargo_cache() {
    for archive in "${CARGO_HOME:-$HOME/.cargo}"/registry/cache/*/"$crate.crate"; do
        is_expected "$archive" && return
    done
}

download() {
    if cargo info --help > /dev/null 2>&1; then
        cargo info --quiet "$name@$version" > /dev/null && in_cargo_cache
    else
        archive=$(mktemp)
        trap 'rm -f "$archive"' EXIT
        curl --fail --silent --show-error --location --retry 3 --output "$archive" \
            "https://static.crates.io/crates/$name/$crate.crate" && is_expected "$archive"
    fi
}

if ! in_cargo_cache && ! download; then
    echo "Cannot get the crate $name $version with the SHA-256 $sha256." >&2
    exit 1
fi
mkdir -p "$destination"
tar -xzf "$archive" -C "$destination" --strip-components 2 "${@/#/$crate/}"
