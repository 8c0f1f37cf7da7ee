#!/bin/sh
# PrairieLearn runs this for each submission, as /grade/tests/run.sh. It must exit with 0.
set -u
cd "$(dirname "$0")/.." || exit 1
assignment=@ASSIGNMENT@

# Under root, student code runs as another user, so this protects the course even without Landlock.
mkdir -p results
chown "$(id -u)" . tests
chmod 700 . tests

# This stands unless grading finishes. It carries no score, and costs no attempt.
cat >results/results.json <<'END'
{
  "gradable": false,
  "format_errors": "The grader failed, so this has no score. Submit again, or tell the course staff."
}
END

# The time is inside the one in info.json.
timeout --kill-after=5 280 pathgrade grade student --course tests/course \
    ${assignment:+"--assignment=$assignment"} --jobs 1 \
    --format prairielearn --output results/results.json
exit 0
