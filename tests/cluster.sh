#!/usr/bin/env bash
# Grades a class through a real Slurm, and through GNU parallel, and checks that each merged
# grades.csv is that of a single run. Usage, as root: tests/cluster.sh PATHGRADE
#
# The cluster is one node, in namespaces of its own: it sees no network but loopback, and every
# process in it ends when this script does.
set -euo pipefail

if [ $$ -ne 1 ]; then
    [ "$(id -u)" -eq 0 ] || { echo "Slurm's daemons need root: sudo make test-cluster" >&2 && exit 2; }
    exec unshare --net --uts --pid --mount-proc --fork --kill-child "$0" "$@"
fi

PATHGRADE=$(realpath "$1")
export PATHGRADE
work=$(mktemp -d)
chmod 755 "$work"
daemons=()

finish() {
    local status=$?
    [ $status -eq 0 ] || tail -n 20 "$work"/*.log "$work"/*.out >&2 || true
    kill "${daemons[@]}" 2>/dev/null || true
    wait
    rm -rf "$work"
    exit $status
}
trap finish EXIT
trap 'exit 130' INT TERM

start() {
    "$@" >"$work/$1.log" 2>&1 &
    daemons+=($!)
}

await() {
    for _ in $(seq 300); do
        if "$@" >/dev/null 2>&1; then return; fi
        sleep 0.2
    done
    echo "gave up waiting for: $*" >&2
    return 1
}

node_is_idle() { [ "$(sinfo -h -o %t)" = idle ]; }

start_cluster() {
    ip link set lo up
    ip address add 127.0.0.2/8 dev lo # Or the resolver finds no IPv4 address configured.
    hostname localhost
    mkdir -m 755 "$work/munge" "$work/state" "$work/spool"
    mungekey --create --keyfile "$work/munge/key"
    start munged --foreground --force --key-file "$work/munge/key" --socket "$work/munge/socket" \
        --pid-file "$work/munge/pid" --seed-file "$work/munge/seed"
    await munge --no-input --socket "$work/munge/socket"
    export SLURM_CONF=$work/slurm.conf
    cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthType=auth/munge
AuthInfo=socket=$work/munge/socket
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SlurmdParameters=config_overrides
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
NodeName=localhost NodeAddr=127.0.0.1 CPUs=4 RealMemory=8192
PartitionName=all Nodes=localhost Default=YES State=UP
END
    start slurmctld -D
    start slurmd -D
    await node_is_idle
}

make_class() {
    local student=0
    for patch in tests/corpus/wrong/{memory-leak,costs-in-int,dfs-marks-on-push,path-reversed}/*.patch; do
        local folder=$work/class/student$((++student)) name=${patch##*/}
        mkdir -p "$folder"
        cp reference/answers.yaml reference/queue.c "$folder"
        patch -s -o "$folder/${name%%[-.]*}.c" "$(sed -n 's/^--- \([^\t]*\).*/\1/p' "$patch")" "$patch"
    done
    cp -r reference "$work/class/perfect"
}

same_as_single_run() {
    "$PATHGRADE" merge "$work/$1"/* --out "$work/$1-merged" >/dev/null
    cmp "$work/single/grades.csv" "$work/$1-merged/grades.csv"
    echo "$1: the merged grades.csv equals a single run's, $(($(wc -l <"$work/single/grades.csv") - 1)) rows"
}

make_class
"$PATHGRADE" batch "$work/class" --out "$work/single" >/dev/null
grep -q '^perfect,100,100,' "$work/single/grades.csv"

start_cluster
timeout 300 sbatch --quiet --wait --array=1-3 --output "$work/%a.out" grader/package/slurm-array.sh \
    3 "$work/class" "$work/slurm" --course "$PWD"
same_as_single_run slurm

PARALLEL_HOME=$work parallel "$PATHGRADE" batch "$work/class" --out "$work/parallel/{}" --shard "{}/3" \
    --course "$PWD" ::: 1 2 3 >/dev/null
same_as_single_run parallel
