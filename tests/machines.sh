#!/usr/bin/env bash
# Shows that scores and finding ids do not depend on the machine. Usage, from the top of the
# repository:
#
#     tests/machines.sh PATHGRADE [PART...]    # parts: oldest newest gvisor portable
#
# The first two get their tools from conda-forge, with micromamba. The last two need root.
set -euo pipefail
export LC_ALL=C

usual=$(realpath "$1")
shift
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
chmod 755 "$work" # Under root, the tools are run by another user.
export work

tests/corpus.sh "$work/programs" >/dev/null
everything=$(ls "$work/programs")

# verdicts NAME PROGRAMS COMMAND... writes the verdict on each exercise into $work/NAME/.
verdicts() {
    export name=$1
    mkdir "$work/$name"
    # shellcheck disable=SC2016 # The inner shell expands these.
    xargs -P "$(nproc)" -I{} bash -o pipefail -c '
        "$@" grade "$work/programs/$0" --course "$PWD" --jobs 1 --min-score 0 --format json --unconfined |
            jq -c ".exercises[] | select(.file) | [.name, .score, .error, ([.findings[].id] | unique)]" \
                >"$work/$name/$0"' {} "${@:3}" <<<"$2" || status=1
}

# compare NAME TITLE
compare() {
    local differences=0 file
    for file in "$work/$1"/*; do
        diff -U0 "$work/usual/${file##*/}" "$file" || differences=$((differences + 1))
    done
    echo "$(cat "$work/$1"/* | wc -l) programs under $2: $differences submissions differ"
    [ "$differences" -eq 0 ] || status=1
}

# with_tools NAME PACKAGE... builds pathgrade with those tools, and grades with them.
with_tools() {
    local name=$1 tools=$work/tools-$1 triplet
    micromamba create -q -y -p "$tools" -c conda-forge binutils "${@:2}" >/dev/null
    triplet=$(gcc -print-multiarch)

    # The grader's libraries are still the system's, so it is built against the system's C library.
    env -u MAKEFLAGS PKG_CONFIG_PATH="$tools/lib/pkgconfig" make -s -j"$(nproc)" BUILD="$work/build-$name" \
        CFLAGS=-O0 WERROR=-Werror test-programs \
        CC="$tools/bin/gcc --sysroot=/ -idirafter /usr/include/$triplet -B/usr/lib/$triplet -Wl,-rpath-link,/usr/lib/$triplet"

    verdicts "$name" "$everything" env PATH="$tools/bin:$PATH" "$work/build-$name/pathgrade"
    compare "$name" "gcc $("$tools/bin/gcc" -dumpfullversion), $(PATH=$tools/bin:$PATH valgrind --version) and cmocka $(
        PKG_CONFIG_PATH=$tools/lib/pkgconfig pkg-config --modversion cmocka)"
}

part_oldest() { with_tools oldest gcc=11 valgrind=3.18; }
part_newest() { with_tools newest gcc=15 'valgrind>=3.27' 'cmocka>=2'; }

# It is slow, so it gets the reference and one folder of wrong programs.
part_gvisor() {
    verdicts gvisor $'reference\nwrong1' runsc --network=none --ignore-cgroups 'do' "$usual"
    compare gvisor gVisor
}

# As a student gets it: from a handout, built without the solutions' source.
part_portable() {
    env -u MAKEFLAGS make -s -j"$(nproc)" BUILD="$work/build-portable" CFLAGS=-O0 portable
    "$usual" handout "$work/starter" --grader "$work"/build-portable/*.tar.gz >/dev/null

    grep -h ';$' reference/*.c | awk 'length > 45' | grep -vxFf <(cat exercises/{,*/}*.[ch]) >"$work/lines"
    if tar -xzOf "$work"/starter/.ci/*.tar.gz --exclude='*/grader' | grep -axFf "$work/lines" ||
        tar -tzf "$work"/starter/.ci/*.tar.gz | grep -E '^[^/]*/reference/'; then
        echo "The portable archive gives that away"
        status=1
    fi

    env -u MAKEFLAGS PATH="$work/home/bin:$PATH" PREFIX="$work/home" CFLAGS=-O0 \
        sh "$work/starter/.ci/install-pathgrade" >/dev/null
    verdicts portable $'reference\nwrong1' "$work/home/bin/pathgrade"
    compare portable "the portable archive"
}

status=0
verdicts usual "$everything" "$usual"
[ $# -gt 0 ] || set -- oldest newest gvisor portable
for part; do
    "part_$part"
done
[ "$status" -eq 0 ]
