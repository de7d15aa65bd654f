#!/usr/bin/env bash
# Installs the last commit in each of four ways, away from the checkout, and runs it in all three languages.
# Usage: installs.sh [cargo-git] [cargo-path] [wheel] [pip-git]
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
git clone --quiet --no-local --depth 1 "file://$checkout" source
# The four builds share what they can.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$scratch/target} PLAINLY_DATA_DIR=$scratch/data

declare -A texts=(
    [en]="Treatment of hypertension will commence in May."
    [nl]="U kunt derhalve geen geld krijgen."
    [ja]="熱が高いときは解熱剤を飲んでください。"
)

ways=("$@")
[ $# -gt 0 ] || ways=(cargo-git cargo-path wheel pip-git)
for way in "${ways[@]}"; do
    case $way in
    cargo-git) cargo install --quiet --locked --root "$way" --git "file://$checkout" plainly-cli ;;
    cargo-path) cargo install --quiet --locked --root "$way" --path source/crates/cli ;;
    wheel)
        python3 -m venv "$way"
        "$way/bin/pip" wheel --quiet --wheel-dir wheels ./source
        "$way/bin/pip" install --quiet --no-index wheels/plainly-*-abi3-*.whl
        ;;
    pip-git)
        python3 -m venv "$way"
        "$way/bin/pip" install --quiet "git+file://$checkout"
        ;;
    esac
    for lang in "${!texts[@]}"; do
        "$way/bin/plainly" score --format jsonl <<<"${texts[$lang]}" | grep -q "\"lang\":\"$lang\".*\"difficulty\":[0-9]"
        "$way/bin/plainly" check --format jsonl <<<"${texts[$lang]}" 2>/dev/null | grep '"kind":"replacement"' >/dev/null
        if [ -x "$way/bin/python" ]; then
            "$way/bin/python" -c 'import plainly, sys; assert plainly.score(sys.argv[1]).lang == sys.argv[2]' "${texts[$lang]}" "$lang"
        fi
    done
    echo "$way works"
done
