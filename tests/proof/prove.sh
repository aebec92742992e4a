#!/usr/bin/env bash
# Runs one proof of memory safety, from the root of the repository. The logs stay in build/proof.
#
#   prove.sh SUBJECT-FUNCTION-BITS          as in main-levels-64: rules.mk lists them
#   prove.sh SUBJECT-FUNCTION-BITS-CONTROL  the same without a check of controls.txt: it must fail
#
# HARNESS-FUNCTION.json gives the long loops their contracts: what a turn may assign, and what holds
# before each. CBMC proves both by induction. It unrolls the other loops, and proves that it unrolled
# them far enough. main-calls.json names each indirect call's target, which CBMC proves too.
set -euo pipefail

name=$1
IFS=- read -r subject function bits control <<< "$name"
out=build/proof/$name
tools=${CBMC_DIR:-build/cbmc}
core=core
harness=$subject
defines=(-DHBS_PORTABLE -D__builtin_memcpy=memcpy)

# A loop inside one with a contract is unrolled first, to this many turns.
short_loops=hbs_wots_chains.0:9

# Seconds of processor time. A proof takes about ten.
ulimit -t 600

fail() {
    echo "proof $name: $1 (see $out/log)" >&2
    exit 1
}

run() { "$@" >> "$out/log" 2>&1 || fail "$(basename "$1") failed: $(tail -n 3 "$out/log")"; }
instrument() { run "$tools/goto-instrument" "$@" "$out/model" "$out/model"; }

# Each argument is FUNCTION:CONTRACT. Another proof shows that the function keeps the contract.
assume() {
    local pair options=()
    for pair in "$@"; do
        options+=(--replace-calls "$pair")
    done
    instrument "${options[@]}"
}

remove_check() {
    local row file replacement text
    row=$(grep "^$control|" tests/proof/controls.txt) || fail "controls.txt has no $control"
    IFS='|' read -r _ file check replacement violation <<< "$row"
    text=$(< "core/$file")
    [[ $text == *"$check"* ]] || fail "core/$file no longer has '$check'"
    core=$out/core
    cp -R core "$core"
    printf '%s\n' "${text%%"$check"*}$replacement${text#*"$check"}" > "$core/$file"
}

# The Cortex-M4's compiler brings the headers for 32 bits.
compile() {
    local preprocessor=cc file unit units=()
    [ "$bits" = 64 ] || preprocessor=${ARM_PREFIX:-arm-none-eabi-}gcc
    for file in "tests/proof/$harness.c" tests/proof/world.c "${sources[@]/#/$core/}"; do
        unit=$out/${#units[@]}.i
        run "$preprocessor" -E -std=c11 "-I$core" "-I$core/include" "${defines[@]}" "$file" -o "$unit"
        units+=("$unit")
    done
    run "$tools/goto-cc" "-m$bits" --function "$function" "${units[@]}" -o "$out/model"
}

apply_contracts() {
    local loops=tests/proof/$harness-$function.json
    if [ "$harness" = main ]; then
        instrument --function-pointer-restrictions-file tests/proof/main-calls.json
    fi
    case $harness-$function in
    main-levels) assume end_signature:assumed_end hbs_verifier_kernels:assumed_kernels ;;
    small-levels) assume end_signature:assumed_end descend:assumed_descend ;;
    small-descent) assume end_signature:assumed_end ;;
    esac
    if [ -f "$loops" ]; then
        instrument --drop-unused-functions --unwindset "$short_loops" --unwinding-assertions
        instrument --loop-contracts-file "$loops" --apply-loop-contracts
    fi
}

# Ten turns are enough for eight levels, and for the nine digits of a checksum. CBMC's status is 10
# if it refutes a property, as it must those of REACHED.
solve() {
    local status=0
    "$tools/cbmc" --bounds-check --pointer-check --pointer-overflow-check --pointer-primitive-check \
        --undefined-shift-check --signed-overflow-check --div-by-zero-check \
        --unwind 10 --unwinding-assertions --object-bits 10 --max-field-sensitivity-array-size 8 \
        --drop-unused-functions --slice-formula "$out/model" >> "$out/log" 2>&1 || status=$?
    [ "$status" = 0 ] || [ "$status" = 10 ] || fail "cbmc ended with status $status"
    grep -E '^\[.*\] .*: [A-Z]+$' "$out/log" > "$out/results" || fail "cbmc gave no results"
}

judge_proof() {
    if grep -v -e ' reached: ' -e ': SUCCESS$' "$out/results" >&2; then
        fail "these do not hold"
    fi
    if ! grep -q ' reached: ' "$out/results" || grep ' reached: ' "$out/results" | grep -v ': FAILURE$' >&2; then
        fail "its assumptions leave no way to the end"
    fi
    echo "proof $name: $(grep -c ': SUCCESS$' "$out/results") properties hold, and the end is reached"
}

judge_control() {
    grep -q "$violation.*: FAILURE$" "$out/results" || fail "nothing shows '$violation' without '$check'"
    echo "proof $name: fails without '$check', as it must"
}

rm -rf "$out"
mkdir -p "$out"

case $subject in
main | sha256)
    harness=main
    [ "$subject" = main ] || defines+=(-DSHA256_ONLY)
    sources=(api/{verify,descriptors/lms}.c util/reader.c schemes/{verifier,lms/params,lms/tweak}.c
        merkle/{wots,auth_path,tree}.c)
    short_loops+=,hbs_wots_recover.0:1,hbs_lms_chains.1:1,hbs_lms_nodes.0:1,hbs_state_bytes.0:1
    ;;
small) sources=(api/verify.c util/reader.c merkle/wots.c) ;;
memory) sources=(util/reader.c) ;;
*) fail "there is no such proof" ;;
esac

[ -z "$control" ] || remove_check
compile
apply_contracts
solve
if [ -z "$control" ]; then judge_proof; else judge_control; fi
