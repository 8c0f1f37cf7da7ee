#!/bin/sh
#SBATCH --job-name=pathgrade
#SBATCH --cpus-per-task=2
#SBATCH --mem-per-cpu=1G
#SBATCH --time=1:00:00
#
# Grades one share of a class in each task of a Slurm job array:
#
#     sbatch --wait --array=1-8 slurm-array.sh 8 submissions.zip shares --course ~/course
#     pathgrade merge shares/* --out results
#
# The number of shares is given apart from --array, so that one can be run again with --array=3.
# What follows the third argument goes to pathgrade batch. PATHGRADE names the program.
set -eu

if [ $# -lt 3 ] || [ -z "${SLURM_ARRAY_TASK_ID-}" ]; then
    echo "usage: sbatch --array=1-N slurm-array.sh N INPUT SHARES [OPTION...]" >&2
    exit 2
fi
count=$1 input=$2 shares=$3
shift 3

exec "${PATHGRADE:-pathgrade}" batch "$input" --out "$shares/$SLURM_ARRAY_TASK_ID" \
    --shard "$SLURM_ARRAY_TASK_ID/$count" --jobs "${SLURM_CPUS_PER_TASK:-1}" "$@"
