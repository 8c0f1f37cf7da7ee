#!/usr/bin/env bash
# Checks the shape of grader/ against docs/architecture.md. Usage: tests/structure.sh BUILD
set -euo pipefail
export LC_ALL=C

build=$1
status=0
fail() { echo "structure: $*" >&2 && status=1; }

# The table's rows are the layers, from the top down.
declare -A layer
number=0
while IFS='|' read -r _ folders _; do
    number=$((number + 1))
    for folder in ${folders//[\`\/]/}; do layer[$folder]=$number; done
done < <(grep -E '^\| .[a-z]+/. ' docs/architecture.md)

for path in grader/*/; do
    folder=$(basename "$path")
    compgen -G "$path*.c" >/dev/null || continue
    [ -n "${layer[$folder]-}" ] || { fail "$folder/ is not in the table" && continue; }

    mapfile -t included < <(grep -rhoP '^#include "\K[a-z]+(?=/)' "$path" | sort -u)
    for used in "${included[@]}"; do
        if [ "$used" != "$folder" ] && [ "$used" != exercises ] && [ "${layer[$used]-0}" -le "${layer[$folder]}" ]; then
            fail "$folder/ includes from $used/, which is not below it"
        fi
    done
done

# A pair "A B" for each file that includes another's header.
includes() {
    (cd grader && grep -ro --include='*.[ch]' '^#include "[a-z]*/[a-z_/]*' -- *) | sed 's/\.[ch]:#include "/ /'
}

# The same for each object that uses another's symbol, which a shared header would hide.
calls() {
    nm -A -g "$@" | awk '
        { sub(/:.*/, "", $1) }
        $2 == "U" { users[$3] = users[$3] " " $1; next }
        { owner[$3] = $1 }
        END { for (name in owner) { count = split(users[name], list, " ")
                                    for (i = 1; i <= count; i++) print list[i], owner[name] } }'
}

includes | tsort >/dev/null || fail "the includes above go round in a circle"
calls "$build"/grader/*/*.o "$build"/grader/*/*/*.o | tsort >/dev/null ||
    fail "the files above call each other in a circle"
calls "$build"/harness/*.o | tsort >/dev/null || fail "the files above call each other in a circle"

# outside_kinds WHAT PATTERN fails if a file outside kinds/ matches.
outside_kinds() {
    local files
    files=$(grep -rlE "$2" grader --include='*.[ch]' --exclude-dir=kinds | xargs || true)
    [ -z "$files" ] || fail "these $1: $files"
}

outside_kinds "name a kind" '\b[A-Z]+_(KIND|MAPS)\b'
outside_kinds "include a kind's own header" '#include "kinds/[a-z]+/'
outside_kinds "compare a kind's name or number" 'kind->(name|number|trial) *[=!<>]=|(equal|cmp0?)\([^;]*kind->(name|trial)'
outside_kinds "read what only one kind knows of an exercise" \
    '\b(takes_scenarios|is_preset)\b|->(container|has_seeded_cases)\b'

# A mark comes from evidence alone, so mark/ can reach neither the code nor its source.
reaching=$(grep -rlE '#include "(base/c_|model/(submission|change))|(->|\.)(change|source|source_line)\b' grader/mark | xargs || true)
[ -z "$reaching" ] || fail "these let the source or an edit into a mark: $reaching"

naming=$(grep -rlE '"(bfs|dfs|dfs_recursive|dijkstra|greedy|astar)"' grader --include='*.[ch]' | xargs)
[ "$naming" = grader/kinds/presets.c ] || fail "not only the presets name a search: $naming"
exit $status
