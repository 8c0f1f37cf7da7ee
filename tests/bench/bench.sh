#!/usr/bin/env bash
# Prints the table of docs/speed.md. Usage, from the top of the repository:
#
#     tests/bench/bench.sh BUILD [PART...]    # parts: single waits usual class judge program
#
# Commands that are compared take turns, round after round, so that a machine whose speed drifts
# treats them alike. Each figure is the median of the rounds' ratios.
set -euo pipefail
export LC_ALL=C

build=$1
shift
pathgrade=$build/pathgrade
rounds=${ROUNDS:-15}
class_size=${CLASS:-100}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

mapfile -t cores < <(taskset -cp $$ | sed 's/.*: //' | tr , '\n' |
    awk -F- '{ for (core = $1; core <= $NF; core++) print core }')
one=${cores[0]}
two=$one,${cores[1]:?the benchmark needs two cores}

# Runs a command on some cores, and adds its seconds to the list NAME.
timed() {
    local name=$1 where=$2 began=$EPOCHREALTIME
    shift 2
    (taskset -cp "$where" $BASHPID && "$@") >"$work/output"
    awk "BEGIN { print $EPOCHREALTIME - $began }" >>"$work/$name.times"
}

median() { sort -g | awk '{ all[NR] = $1 } END { print (all[int((NR + 1) / 2)] + all[int(NR / 2) + 1]) / 2 }'; }

# row MEASURE VALUE UNIT [TARGET [DETAIL]], where a target is such as "<= 2".
row() {
    local met=
    [ -z "${4-}" ] || met=$(awk "BEGIN { print ($2 $4) ? \"met\" : \"MISSED\" }")
    printf '%-56s %7.2f%-4s %-8s %-7s %s\n' "$1" "$2" "$3" "${4-}" "$met" "${5-}"
}

# ratio MEASURE NAME OTHER_NAME [TARGET [SCALE UNIT]]
ratio() {
    row "$1" "$(paste "$work/$2.times" "$work/$3.times" | awk "{ print ${5-1} * \$1 / \$2 }" | median)" \
        "${6-x}" "${4-}" "$(printf '%.3f s / %.3f s' "$(median <"$work/$2.times")" "$(median <"$work/$3.times")")"
}

compile_reference() {
    for file in reference/*.c; do
        gcc -O0 -g -Iexercises/include -c "$file" -o "$work/$BASHPID.o"
    done
}

floor() { compile_reference && valgrind -q "$work/empty"; }

two_floors() {
    floor &
    floor && wait $!
}

# with_mistakes FOLDER ID/EXERCISE...
with_mistakes() {
    local folder=$1
    shift
    cp -r reference "$folder"
    for mistake; do
        patch -s "$folder/${mistake#*/}.c" "tests/corpus/wrong/$mistake.patch"
    done
}

MISTAKES=(memory-leak/bfs dfs-marks-on-push/dfs pqueue-pops-highest/pqueue costs-in-int/dijkstra
    stops-when-goal-is-discovered/astar)

grade_again() { XDG_CACHE_HOME=$work/cache "$pathgrade" grade "$work/edited" --reuse; }

part_single() {
    local files=(reference/*.c)
    with_mistakes "$work/five" "${MISTAKES[@]}"
    with_mistakes "$work/edited"
    grade_again >/dev/null

    for round in $(seq "$rounds"); do
        echo "/* $round */" >>"$work/edited/$(basename "${files[round % ${#files[@]}]}")"
        timed again_one "$one" grade_again
        timed floor "$one" floor
        timed one "$one" "$pathgrade" grade reference
        timed five "$one" "$pathgrade" grade "$work/five" --min-score 1
        timed five_marked "$one" "$pathgrade" grade "$work/five" --min-score 1 --no-explain
        timed two "$two" "$pathgrade" grade reference
        timed astar "$one" "$pathgrade" grade reference --only astar
    done
    ratio "reference/ on one core, against the floor" one floor "<= 1.3"
    ratio "reference/ on two cores, against the floor" two floor "<= 1.25"
    ratio "five mistakes against none, on one core" five one "<= 1.5"
    ratio "  the same under --no-explain" five_marked one "<= 1.5"
    ratio "--only astar on one core, against the floor" astar floor "<= 0.8"
    ratio "--reuse with one file changed, against the floor" again_one floor "<= 0.5"
}

# with_line FOLDER CODE puts the code before each search's visits.
with_line() {
    cp -r reference "$1"
    sed -i -e '1i #include <unistd.h>' -e "s/^ *graph_visit(/$2 &/" "$1"/*.c
}

# with_loop FOLDER CODE puts it at the top of the building blocks' functions too.
with_loop() {
    with_line "$1" "$2"
    sed -i -E "s/^[A-Za-z].*[a-z_]+\\(.*\\) \\{\$/& $2/" "$1"/{queue,stack,path,pqueue,heuristics}.c
}

part_waits() {
    with_loop "$work/looping" 'for (;;) {}'
    with_loop "$work/counting" 'for (volatile int turn = 0; turn < 9; turn += 0) {}'
    with_line "$work/sleeping" 'usleep(100000);'
    with_line "$work/wasteful" 'for (volatile int other = 0; other < graph_node_count(graph); other++) {}'
    cp tests/corpus/students/{correct-but-cubic/dijkstra,unsorted-array-pqueue/pqueue}.c "$work/wasteful"

    for _ in $(seq "${ROUNDS:-5}"); do
        timed clean "$one" "$pathgrade" grade reference
        for kind in looping counting wasteful sleeping; do
            timed $kind "$one" "$pathgrade" grade "$work/$kind" --min-score 0
        done
    done
    ratio "an empty loop in every exercise, against reference/" looping clean "<= 3"
    ratio "a busy loop in every exercise, against reference/" counting clean "<= 3"
    ratio "wasteful code, against reference/" wasteful clean "<= 10"
    ratio "a pause at every visit, against reference/" sleeping clean
}

usual_script() {
    compile_reference
    for program in "$work"/cases/*; do
        valgrind -q --leak-check=full "$program" 2>&1
    done
}

# The usual script is spared linking its programs, and every generated case.
part_usual() {
    mkdir "$work/cases"
    for block in queue stack path pqueue heuristics; do
        "$pathgrade" debug "$block" --submission reference --output "$work/cases/$block" >/dev/null
    done
    for search in bfs dfs dfs_recursive dijkstra greedy astar; do
        for scenario in scenarios/*.yaml; do
            if ! grep -q '^exercises:' "$scenario" || grep -qE "^exercises:.*\b$search\b" "$scenario"; then
                "$pathgrade" debug "$search" "$scenario" --submission reference \
                    --output "$work/cases/$search-${scenario##*/}" >/dev/null
            fi
        done
    done
    timed usual "$one" usual_script
    for _ in 1 2 3 4 5; do
        timed ours_each "$one" "$pathgrade" grade reference
    done
    median <"$work/ours_each.times" >"$work/ours.times"
    ratio "the usual script ($(find "$work/cases" -type f | wc -l) valgrinds), against reference/" \
        usual ours ">= 50"
}

# Students have none to four mistakes, in turn. Every tenth has a runaway recursion too, and no two
# files are alike.
make_class() {
    mkdir "$work/class$1"
    for student in $(seq "$1"); do
        local mistakes=("${MISTAKES[@]:1:student % 5}")
        [ $((student % 10)) -ne 0 ] || mistakes+=(no-visited-set/dfs_recursive)
        with_mistakes "$work/class$1/s$student" "${mistakes[@]}"
        sed -i "\$a /* $student */" "$work/class$1/s$student"/*.c
    done
}

# The grader's own memory is its worker's peak. The compiler and valgrind are not counted.
batch_watching_memory() {
    "$pathgrade" batch "$1" --out "$2" &
    local grader=$! worker
    while kill -0 $grader 2>/dev/null; do
        worker=${worker:-$(pgrep -P $grader -x pathgrade || true)}
        awk '/^VmHWM/ { print $2 / 1024 }' "/proc/$worker/status" >>"$work/memory" 2>/dev/null || true
        sleep 0.1
    done
    wait $grader
}

part_class() {
    local small=$((class_size / 10))
    mkdir "$work/priced"
    make_class "$small"
    make_class "$class_size"
    for round in 1 2 3; do
        timed class_one "$one" "$pathgrade" batch "$work/class$small" --out "$work/one$round"
        timed class_two "$two" "$pathgrade" batch "$work/class$small" --out "$work/two$round"
        for _ in 1 2 3; do
            timed floors_one "$one" two_floors
            timed floors_two "$two" two_floors
        done
        [ $round != 2 ] || timed large "$two" batch_watching_memory "$work/class$class_size" "$work/large"
    done
    median <"$work/class_two.times" >"$work/small.times"
    timed again "$two" "$pathgrade" batch "$work/class$class_size" --out "$work/large"
    timed similar "$two" "$pathgrade" similar "$work/large"
    cp -r exercises reference scenarios "$work/priced"
    echo 'rubric: {costs-in-int: 1, dfs-marks-on-push: 50%}' >>"$work/priced/exercises/course.yaml"
    timed priced "$two" "$pathgrade" batch "$work/class$class_size" --out "$work/large" --course "$work/priced"
    ratio "a class of $small on one core, against two" class_one class_two ">= 1.8"
    ratio "  the same for two floors: what this machine allows" floors_one floors_two
    ratio "a class of $class_size against $small, on two cores" large small "<= 10.5"
    row "the grader's own memory, for $class_size" "$(sort -g "$work/memory" | tail -n 1)" " MiB" "< 100"
    ratio "a second run on those $class_size, against the first" again large "<= 2" 100 %
    ratio "finding copies among them, against the first" similar large "<= 10" 100 %
    ratio "marking them under new prices, against the first" priced large "" 100 %
}

part_judge() {
    for side in 512 1024; do
        chmod 711 "$work" && mkdir -m 711 "$work/$side"
        taskset -c "$one" "$build/tests/bench/judge" "$side" "$work/$side" >"$work/searches"
        while read -r search judged searched; do
            echo "$judged" >"$work/judged.times"
            echo "$searched" >"$work/searched.times"
            ratio "judging $search on ${side}x$side, against the search" judged searched "<= 2"
        done <"$work/searches"
    done
}

# program_course FOLDER CASES NUMBERS writes a course whose program sorts so many numbers in each case.
program_course() {
    mkdir -p "$1"/{exercises/tests/sort,reference}
    printf 'format: 4\nexercises:\n  - {name: sort, kind: program, points: {tests: 8, memory: 2}}\n' >"$1/exercises/course.yaml"
    echo 'int main(void) { /* TODO */ return 0; }' >"$1/exercises/sort.c"
    cp tests/data/sort.c "$1/reference/sort.c"
    awk -v folder="$1/exercises/tests/sort" -v cases="$2" -v numbers="$3" 'BEGIN {
        for (each = 1; each <= cases; each++) {
            file = folder "/" each ".in"
            print numbers >file
            for (i = 0; i < numbers; i++) print int(rand() * 1000000) >file
            close(file)
        } }'
}

program_floor() { gcc -O0 -g -c tests/data/sort.c -o "$work/sort.o" && valgrind -q "$work/empty"; }

part_program() {
    program_course "$work/small" 200 20
    program_course "$work/many" 2000 20
    program_course "$work/long" 10 10000
    program_course "$work/longer" 10 100000

    for _ in $(seq "${ROUNDS:-7}"); do
        timed program_floor "$one" program_floor
        for size in small many long longer; do
            timed "program_$size" "$one" "$pathgrade" grade "$work/small/reference" --course "$work/$size"
        done
    done
    ratio "a program with 200 small cases, against its floor" program_small program_floor "<= 3"
    ratio "ten times the cases" program_many program_small "<= 10"
    ratio "ten times the input" program_longer program_long "<= 10"
}

echo 'int main(void) { return 0; }' | gcc -xc - -o "$work/empty"
echo "$(sed -n 's/^model name.*: //p' /proc/cpuinfo | head -n 1), $(uname -m), ${#cores[@]} cores;" \
    "gcc $(gcc -dumpfullversion), $(valgrind --version)"
[ $# -gt 0 ] || set -- single waits usual class judge program
for part; do
    "part_$part"
done
