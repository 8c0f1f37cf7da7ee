#!/usr/bin/env bash
# Shows that the tests of tests/misbehaving/ can fail. Some guards have no switch, and should have
# none, so each is cut out of a copy of the source in turn. Run it from the top of the repository.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
chmod 755 "$work"
cp -r Makefile exercises grader reference scenarios tests "$work"
cd "$work"
status=0

build() { make -s -j"$(nproc)" CFLAGS= WARNINGS=-w BUILD=build build/pathgrade build/tests/{safety,grade}_test; }

# A name with underscores is a test of grade_test.c, and any other is a misbehaving program.
passes() {
    export PATHGRADE=$work/build/pathgrade
    case $1 in
    *_*) build/tests/grade_test "$1" ;;
    *) build/tests/safety_test "tests/misbehaving/$1.c" ;;
    esac >log 2>&1
}

# without FILE GUARD REPLACEMENT PROGRAM...
without() {
    local file=grader/$1 guard=$2 replacement=$3 source
    shift 3
    source=$(<"$file")
    [[ $source == *"$guard"* ]] || { echo "$file no longer holds: $guard" >&2 && exit 2; }
    printf '%s\n' "${source/"$guard"/"$replacement"}" >"$file"
    build
    for program; do
        if passes "$program"; then
            echo "FAIL  $program passes even without its guard in $file"
            status=1
        else
            echo "ok    $program needs its guard in $file"
        fi
    done
    printf '%s\n' "$source" >"$file"
}

build
passes crashes || { cat log >&2 && exit 2; }

without run/symbols.c 'first_match(object->defined, RESERVED)' NULL redefines-free redefines-malloc
without run/symbols.c 'first_match(object->defined, exercise->reserved)' NULL redefines-the-graph
without run/symbols.c 'first_match(object->needed, FORBIDDEN)' NULL looks-up-the-reference
without run/symbols.c 'object->talks_to_valgrind' false silences-valgrind
without run/log.c '!is_sound(&record, job, run, size - *offset)' false scribbles-on-the-log
without kinds/search/cases.c '1000000 + 20 * size_of(graph) * size_of(graph)' INT64_MAX loops-on-the-graph
without run/runner.c 'END_CRASH : END_EXIT' 'END_RETURNED : END_RETURNED' \
    exits-in-a-constructor kills-itself
without kinds/search/verdict.c 'i < length; i++' 'i < 0; i++' returns-wild-nodes
without harness/stop.c 'stop_case(END_EXIT' 'stop_case(END_RETURNED' prints-a-result
without harness/child.c 'protection, MAP_SHARED' \
    'PROT_READ | PROT_WRITE, protection == PROT_READ ? MAP_PRIVATE : MAP_SHARED' \
    scribbles-on-the-graph
without harness/child.c 'limit_address_space(mapped_bytes) &&' '' maps-memory
without harness/child.c '&& close(control_fd) == 0' '' uses-descriptors
without harness/main.c '&& clearenv() == 0' '' reads-the-environment
without harness/searches.c 'fits && path.length <= longest' true returns-a-long-path
without harness/searches.c 'return PATH_NOT_FROM_MALLOC' 'return PATH_READ' returns-a-static-path
without harness/cases.c 'repeats_for(left) : 0' '0 : 0' hides-a-leak
without harness/cases.c '|| leaks_piled_up' '' a_leak_that_piles_up_still_costs_memory_alone
without run/runner.c '!read_memcheck_log(runner, job, traces)' false \
    our_own_failure_is_never_a_zero_nor_a_pass
exit $status
