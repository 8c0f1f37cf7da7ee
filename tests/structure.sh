#!/usr/bin/env bash
# Checks the shape of grader/ against docs/architecture.md. Usage: tests/structure.sh BUILD
set -euo pipefail
export LC_ALL=C

build=$1
most_lines=2500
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

    lines=$(cat "$path"*.c | grep -c .)
    [ "$lines" -le $most_lines ] || fail "$folder/ has $lines lines of C. Split it"

    mapfile -t included < <(sed -n 's|^#include "\([a-z]*\)/.*|\1|p' "$path"*.[ch] | sort -u)
    for used in "${included[@]}"; do
        if [ "$used" != "$folder" ] && [ "$used" != exercises ] && [ "${layer[$used]-0}" -le "${layer[$folder]}" ]; then
            fail "$folder/ includes from $used/, which is not below it"
        fi
    done
done

# A pair "A B" for each file that includes another's header.
includes() {
    (cd grader && grep -o '^#include "[a-z]*/[a-z_]*' -- */*.[ch]) | sed 's/\.[ch]:#include "/ /'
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
calls "$build"/grader/*/*.o | tsort >/dev/null || fail "the files above call each other in a circle"
calls "$build"/harness/*.o | tsort >/dev/null || fail "the files above call each other in a circle"

naming=$(grep -rliE '(^|[^a-z])(bfs|dfs|dijkstra|greedy|astar|a\*)' grader | sort | xargs)
[ "$(wc -w <<<"$naming")" -le 3 ] || fail "more than three files name a search: $naming"
exit $status
