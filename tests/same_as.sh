#!/usr/bin/env bash
# Shows that this pathgrade keeps the two promises made by an earlier commit. Usage, from the top
# of the repository:
#
#     tests/same_as.sh PATHGRADE COMMIT
#
# Both programs grade that commit's corpus, and a class made from it, under that commit's course.
# Each program must get the same score and the same findings, and every field that the old JSON has
# anywhere must be in the new, with its type. The new program must also open the old one's results,
# and merge its shares.
#
# A result that was changed on purpose is listed in tests/corrected.txt. Even that one may not change
# between passing and failing.
set -euo pipefail
export LC_ALL=C

new=$(realpath "$1")
corrected=$(realpath tests/corrected.txt)
lay_out=$(realpath tests/corpus.sh)
commit=$(git rev-parse --verify "$2^{commit}")
home=$(dirname "$new")/same-as/$commit
old=$home/build/pathgrade
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export new old work

if [ ! -x "$old" ]; then
    mkdir -p "$home"
    git archive "$commit" | tar -x -C "$home"
    env -u MAKEFLAGS -u BUILD make -s -C "$home" -j"$(nproc)"
fi
cd "$home"

mkdir "$work/class" "$work/reports"
"$lay_out" "$work/programs" >"$work/origins"

# shellcheck disable=SC2016 # The inner shell expands these.
find "$work/programs" -mindepth 1 -maxdepth 1 -printf '%f\n' | xargs -P "$(nproc)" -I{} bash -c '
    for which in old new; do
        "${!which}" grade "$work/programs/$0" --course . --jobs 1 --min-score 0 --format json \
            >"$work/reports/$0.$which" || exit 255
    done' {}

# Prints "EXERCISE WHAT" for each verdict that differs.
differences() {
    jq -rn --slurpfile old "$1" --slurpfile new "$2" '
        def verdict: "\(.score) \([.findings[].id] | unique | join(" "))";
        [$old[0].exercises, $new[0].exercises] | transpose[]
        | select((.[0] | verdict) != (.[1] | verdict))
        | (if .[0].status == .[1].status then .[0].name else "status-of-\(.[0].name)" end)
          + " had \(.[0] | verdict), and has \(.[1] | verdict)"'
}

# Prints each field that any of the reports has, with its type.
fields() {
    jq -r 'paths as $path | "\($path | map(strings) | join(".")) \(getpath($path) | type)"' "$@" | sort -u
}

failures=0
programs=0
for report in "$work"/reports/*.old; do
    folder=$(basename "$report" .old)
    programs=$((programs + $(jq '[.exercises[] | select(.file)] | length' "$report")))
    differences "$report" "${report%.old}.new" >"$work/differences"
    while read -r exercise difference; do
        origin=$(awk -v key="$folder $exercise" 'index($0, key " ") == 1 { print $3 }' "$work/origins")
        origin=${origin:-$folder/$exercise}
        if ! grep -q "^$origin " "$corrected"; then
            echo "DIFFERS  $origin: ${difference:0:300}"
            failures=$((failures + 1))
        fi
    done <"$work/differences"
done

while read -r field; do
    echo "DIFFERS  no report has $field" && failures=$((failures + 1))
done < <(comm -23 <(fields "$work"/reports/*.old) <(fields "$work"/reports/*.new))

# same_grades FOLDER WHAT COLUMNS
same_grades() {
    diff <(cut -d, -f"$3" "$work/old/grades.csv") <(cut -d, -f"$3" "$work/$1/grades.csv") ||
        { echo "DIFFERS  $2" && failures=$((failures + 1)); }
}

cp -r "$work"/programs/{reference,exercises,untidy,wrong[1-5]} "$work/class"
echo 'wrong2: {score: 41.5, reason: appeal}' >"$work/overrides.yaml"
batch() { "$1" batch "$work/class" --course . --overrides "$work/overrides.yaml" "${@:2}" >/dev/null; }

batch "$old" --out "$work/old"
batch "$old" --out "$work/share1" --shard 1/2
batch "$old" --out "$work/share2" --shard 2/2
"$new" merge "$work"/share[12] --out "$work/merged" >/dev/null
same_grades merged "the old shares, merged" 1-

cp -r "$work/old" "$work/reopened"
"$new" batch "$work/class" --course . --out "$work/reopened" >/dev/null
same_grades reopened "the class, graded again into the old results" 1,3

echo "$programs programs and a class compared with ${commit:0:7}: $failures differences"
[ "$failures" -eq 0 ]
