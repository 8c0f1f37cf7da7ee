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

# This stands unless grading finishes. It carries no score, which is not a score of 0.
cat >results/results.json <<'END'
{
  "output": "The grader failed, so this is not your score. Submit again, or tell the course staff.",
  "output_format": "text",
  "tests": [{"name": "The grader did not finish", "status": "failed", "visibility": "visible"}]
}
END

assignment=@ASSIGNMENT@

# One job at a time fits in 768 MB, and the time is inside Gradescope's default of ten minutes.
timeout --kill-after=10 560 source/pathgrade/build/pathgrade grade submission \
    --course source/course ${assignment:+"--assignment=$assignment"} --jobs 1 \
    --format gradescope=results/results.json
exit 0
