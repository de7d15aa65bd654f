#!/usr/bin/env bash
# Fuzzes each target in crates/fuzz with libFuzzer, which needs a C++ compiler. What it finds goes to target/fuzz.
# Usage: [SECONDS_EACH=600] fuzz.sh [TARGET...]
set -euo pipefail

# Cargo calls this script in place of rustc for Plainly's own crates, so only they guide the search.
if [ -n "${RUSTC_WORKSPACE_WRAPPER:-}" ]; then
    exec "$@" -Copt-level=2 -Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-{level=4,inline-8bit-counters,pc-table,trace-compares}
fi
script=$(realpath "$0")
cd "$(dirname "$script")/.."
RUSTC_WORKSPACE_WRAPPER=$script cargo build --workspace --features plainly-fuzz/libfuzzer --bin fuzz

[ $# -gt 0 ] || set -- markup docx pdf segmenters tables importers arpa stored settings
for target; do
    mkdir -p "target/fuzz/$target"
    FUZZ_TARGET=$target FUZZ_CORPUS=target/fuzz/$target target/debug/fuzz "target/fuzz/$target" \
        -max_total_time="${SECONDS_EACH:-600}" -timeout=10 -artifact_prefix="target/fuzz/$target-"
done
