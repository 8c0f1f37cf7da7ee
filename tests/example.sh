#!/bin/sh
# Writes the submission that "make demo" grades: the model solutions with three typical mistakes,
# one exercise not started, and one wrong answer. Usage: tests/example.sh FOLDER
set -eu

folder=$1
rm -rf "$folder"
mkdir -p "$folder"
cp reference/*.c "$folder"
cp exercises/heuristics.c "$folder"
for mistake in memory-leak/bfs dfs-marks-on-push/dfs stops-when-goal-is-discovered/astar; do
    patch -s "$folder/${mistake#*/}.c" "tests/corpus/wrong/$mistake.patch"
done
sed -e '/^#/d' -e 's/^3: A/3: B/' reference/answers.yaml >"$folder/answers.yaml"
