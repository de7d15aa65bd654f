#!/usr/bin/env bash
# Throws generated requests at the API, and checks each reply against the OpenAPI document.
# Usage, with plainly and schemathesis on the path: openapi.sh
set -euo pipefail
scratch=$(mktemp -d)
cd "$scratch"
coproc server { exec plainly serve --port 0; }
trap 'kill "$!"; rm -r "$scratch"' EXIT
read -r _ _ url <&"${server[0]}"
schemathesis run "$url/api/openapi.json" --seed 1 --max-examples 40 --suppress-health-check all \
    --checks not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance
