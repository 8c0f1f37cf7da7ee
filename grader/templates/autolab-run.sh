#!/bin/sh
# Autolab runs this beside the handin, and reads the scores from the last line.
set -u
lab=pathgrade-lab
assignment=@ASSIGNMENT@

mkdir -p $lab/submission
find . -mindepth 1 -maxdepth 1 ! -name $lab ! -name Makefile ! -name autograde.tar \
    -exec mv -t $lab/submission {} +

# The time is inside Autolab's default of 180 seconds.
timeout --kill-after=5 170 pathgrade grade $lab/submission --course $lab/course \
    ${assignment:+"--assignment=$assignment"} --format autolab --output $lab/report 2>&1
status=$?

# Autolab counts a missing or a null score as 0, so a failure of ours fails the job.
if [ $status -gt 1 ] || [ ! -s $lab/report ]; then
    echo "This could not be graded, so it has no score. Submit again, or tell the course staff."
    exit 1
fi
cat $lab/report
