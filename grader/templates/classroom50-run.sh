#!/bin/sh
# Writes result.json. Classroom 50 takes any status but 0 for a grader that broke, and no score.
set -u
bundle=$(dirname "$0")
assignment=@ASSIGNMENT@

# The checkout is the student's, and may hold files of these names.
rm -rf result.json release-body.md
sh "$bundle/install/install-pathgrade" || exit 1

if pathgrade grade . --course "$bundle/course" ${assignment:+"--assignment=$assignment"} \
    --min-score 0 --format classroom50=result.json --format markdown=release-body.md; then
    exit 0
fi
rm -f result.json
exit 1
