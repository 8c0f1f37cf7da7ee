#!/usr/bin/env bash
# How often the report gives the line of a slip. Usage, from the top of the repository:
#
#     tests/bench/slips.sh PATHGRADE tests/corpus/slips/first.tsv
#
# A row is a correct program, a line of it, what the slip is, and that line's new text. A claimed
# line is right within two lines of the slip.
set -euo pipefail
export LC_ALL=C

pathgrade=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

try_slip() {
    local file line what text folder exercise began=$EPOCHREALTIME
    IFS=$'\t' read -r file line what text <<<"$1"
    folder=$(mktemp -d -p "$work")
    exercise=$(basename "$file" .c)

    find "tests/corpus/correct/${file%/*}" -name '*.h' -exec cp {} "$folder" \;
    TEXT=$text awk -v line="$line" '{ print NR == line ? ENVIRON["TEXT"] : $0 }' \
        "tests/corpus/correct/$file" >"$folder/$exercise.c"

    "$pathgrade" grade "$folder" --only "$exercise" --staff --jobs 1 --min-score 0 --format json |
        jq -r --argjson line "$line" --arg slip "$file:$line $what" --argjson began "$began" '
            .exercises[0] | [.findings[].change // empty] as $changes
            | (if $changes == [] then "none"
               elif all($changes[]; .line - $line | fabs <= 2) then "right"
               else "wrong" end) as $verdict
            | [$verdict, "\(.score)/\(.max_score)", "\((now - $began) * 10 | round / 10)s", $slip,
               ([.findings[].id] | unique | join(" ")), ($changes | map("\(.line): \(.to)") | unique | join(" "))]
            | join(" | ")'
}
export -f try_slip
export pathgrade work

# shellcheck disable=SC2016 # The inner shell expands it.
xargs -d '\n' -P "$(nproc)" -n 1 bash -c 'try_slip "$0"' <"$2" | sort | tee "$work/verdicts"
cut -d ' ' -f 1 "$work/verdicts" | uniq -c | xargs
