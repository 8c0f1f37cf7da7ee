#!/usr/bin/env bash
# Pulls and pushes a class of 100 and one of 1,000 through the stand-in for Canvas, and prints each
# step's requests and peak memory. Usage, from the top of the repository: canvas.sh PATHGRADE
set -euo pipefail
pathgrade=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export CANVAS_TOKEN=7~stand-in-token

control() { curl --silent --noproxy '*' --data "$1" "${page%/courses/*}/control"; }

measure() {
    control '{"requests": 0, "per_page": 100}' >/dev/null
    local peak
    peak=$(python3 -c 'import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, capture_output=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024)' "$pathgrade" canvas "$@")
    echo "$size students, $1: $(control '{}' | jq .requests) requests, $peak MiB"
}

for size in 100 1000; do
    for student in $(seq "$size"); do
        install -D reference/answers.yaml "$work/$size/s$student/answers.yaml"
    done
    coproc python3 tests/canvas/stand_in.py "$work/$size"
    read -r page <&"${COPROC[0]}"

    measure pull "$page" "$work/pulled$size"
    "$pathgrade" batch "$work/pulled$size" --out "$work/results$size" >/dev/null
    measure push "$work/results$size" --yes
    kill "$COPROC_PID"
    wait || true
done
