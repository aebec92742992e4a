#!/usr/bin/env bash
# `make boot-demo`: secure boot on one emulated board. It fails if any step goes wrong.
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
bootloader=${1:-$root/build/boot/bootloader-lms.elf}
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
# These keys are thrown away, so keep them out of the user's key record.
export LEAFSIGN_STATE_DIR=$folder/state
cp "$root/build/boot/application.bin" app.bin

step() {
    printf '\n== %s\n' "$1"
}

leafsign() {
    echo "\$ leafsign $*"
    node "$root/dist/esm/cli/main.js" "$@"
}

# Flashes what the options name and boots. The output must contain the first argument.
boot() {
    local expected=$1 line said=""
    shift
    echo "\$ emulator --flash board.flash $*"
    while IFS=$'\r' read -r -t 20 line; do
        echo "  $line"
        said+="$line"$'\n'
        [[ $line == application:* || $line == "boot: halted" ]] && break
    done < <("$root/build/emulator" --flash board.flash "$@" < /dev/null)
    if [[ $said != *"$expected"$'\n' ]]; then
        echo "boot-demo: the board should have ended with: $expected" >&2
        exit 1
    fi
}

refuses() {
    boot "boot: image refused: $1"$'\n'"boot: halted" "${@:2}"
}

store=0x08008000 update=0x08010000 image=0x08020000

step "Make the keys and the trust store"
for name in platform exchange release; do
    leafsign keygen --algorithm LMS-SHA256-H10-W4 --out $name
done
leafsign trust create --platform-key platform.pub --exchange-key exchange.pub \
    --image-key release.pub --out trust.store

step "Sign version 2, and boot it"
leafsign image sign --key release.key --version 2 --out v2.img app.bin
boot "application: running version 2" --load $store:trust.store --load $image:v2.img "$bootloader"

step "Alter one byte of the payload: refused"
cp v2.img altered.img
printf '\377' | dd of=altered.img bs=1 seek=515 conv=notrunc 2> /dev/null
refuses "its payload was altered" --load $image:altered.img

step "Go back to version 1: refused"
leafsign image sign --key release.key --version 1 --out v1.img app.bin
refuses "its version is below the lowest allowed" --load $image:v1.img

step "Revoke the key: version 2 is refused too"
leafsign trust update --store trust.store --key exchange.key --revoke-key release.pub \
    --out revoke.update
leafsign trust apply --store trust.store revoke.update
refuses "the key is revoked" --load $update:revoke.update --load $image:v2.img

step "Rotate to a new key: version 3 boots"
leafsign keygen --algorithm LMS-SHA256-H10-W4 --out successor
leafsign trust update --store trust.store --key exchange.key --add-image-key successor.pub \
    --out rotate.update
leafsign trust apply --store trust.store rotate.update
leafsign image sign --key successor.key --version 3 --out v3.img app.bin
boot "application: running version 3" --load $update:rotate.update --load $image:v3.img

printf '\nEvery step went as it should. The cycles are emulated.\n'
