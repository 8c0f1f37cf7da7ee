#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the autograder's image.
set -euo pipefail
cd "$(dirname "$0")"
[ -d pathgrade ] || cd /autograder/source

if ! command -v make >/dev/null; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends make
fi
make -s -C pathgrade setup all

# A course that does not work must fail now, and not on a student's submission.
chmod 700 .
pathgrade/build/pathgrade verify course
