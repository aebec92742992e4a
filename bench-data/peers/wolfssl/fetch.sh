#!/usr/bin/env bash
# Unpacks wolfSSL 5.9.4 into the given folder, from the crate that holds its whole tree.
set -euo pipefail

sha256=e04fb531435ec8ba1852ee9df66ab351cdb1e3aec1da4013787ae93efa3adac6

"$(dirname "$0")/../../../scripts/fetch-crate.sh" wolfssl-sys 5.3.0 "$sha256" "$1" \
    wolfssl-src/wolfcrypt/src wolfssl-src/wolfssl
