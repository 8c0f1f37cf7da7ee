#!/usr/bin/env bash
# Lays out the corpus of the checkout in the working directory as submissions, in the new folder $1.
# Programs for different exercises share a folder, so that valgrind starts less often. Prints each
# wrong program's folder, exercise and patch.
set -euo pipefail

programs=$1
mkdir "$programs"
cp -r tests/corpus/correct/* reference exercises "$programs"

for patch in tests/corpus/wrong/*/*.patch; do
    exercise=$(basename "$patch" .patch)
    exercise=${exercise%%-*}
    number=1
    while [ -e "$programs/wrong$number/$exercise.c" ]; do number=$((number + 1)); done

    mkdir -p "$programs/wrong$number"
    patch -s -o "$programs/wrong$number/$exercise.c" "$(sed -n 's/^--- \(\S*\).*/\1/p' "$patch")" "$patch"
    echo "wrong$number $exercise ${patch#tests/corpus/}"
done
