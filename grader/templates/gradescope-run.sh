#!/usr/bin/env bash
# Gradescope runs this as root for each submission, from /autograder.
set -u
[ -d source/course ] || cd "$(dirname "$0")" || exit 1
[ -d source/course ] || cd /autograder || exit 1

# Student code runs as another user. So even without Landlock, this keeps it from the course, and
# from the names and earlier results in submission_metadata.json.
mkdir -p results
for private in . source results submission_metadata.json; do
    [ ! -e $private ] || { chown "$(id -u)" $private && chmod go= $private; }
done

rm -f results/results.json

assignment=@ASSIGNMENT@

# One job at a time fits in 768 MB, and the time is inside Gradescope's default of ten minutes.
timeout --kill-after=10 560 source/pathgrade/build/pathgrade grade submission \
    --course source/course ${assignment:+"--assignment=$assignment"} --jobs 1 \
    --format gradescope=results/results.json

# Gradescope's results must have a score. With no results, it says that the autograder failed.
if [ $? -gt 1 ]; then
    rm -f results/results.json
    exit 1
fi
