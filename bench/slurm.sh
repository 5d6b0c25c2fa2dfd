#!/bin/bash
# Starts a one-node Slurm, runs every method on it through BatchtoolsParam, and stops it again.
# Run it from the package's root, as root, with tempoGRN, BiocParallel and batchtools installed and
# Debian's slurm-wlm, munge and iproute2. The daemons live in a network namespace of their own, which
# has only a loopback interface, and keep all their files in a temporary folder.
set -euo pipefail

if [ "${1:-}" != --inside ]; then
  exec unshare --net bash "$0" --inside
fi
ip link set lo up
# Slurm's address look-up fails on a machine whose only address is 127.0.0.1.
ip address add 127.0.0.2/8 dev lo

folder=$(mktemp -d)
daemons=()
finish() {
  local status=$?
  [ "$status" = 0 ] || tail -n 20 "$folder"/*.log >&2
  timeout 10 scancel --me 2> /dev/null || true
  for pid in "${daemons[@]}"; do
    kill "$pid" 2> /dev/null && wait "$pid" || true
  done
  rm -rf "$folder"
  exit "$status"
}
trap finish EXIT

# Daemons stop in the reverse of the order in which they start.
start() {
  "$@" > "$folder/$1.log" 2>&1 &
  daemons=("$!" "${daemons[@]}")
}

wait_until() {
  for _ in $(seq 60); do
    if "$@"; then return; fi
    sleep 0.5
  done
  echo "Slurm did not start: gave up waiting for '$*'." >&2
  exit 1
}

node_is_idle() {
  [ "$(sinfo --noheader --format=%t 2> /dev/null)" = idle ]
}

node=$(hostname -s)
export SLURM_CONF=$folder/slurm.conf
chmod 755 "$folder"
mkdir "$folder/state" "$folder/spool"
cat > "$SLURM_CONF" << CONF
ClusterName=bench
SlurmctldHost=$node(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$folder/munge.socket
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool
SlurmctldPidFile=$folder/slurmctld.pid
SlurmdPidFile=$folder/slurmd.pid
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
NodeName=$node NodeAddr=127.0.0.1 CPUs=2 RealMemory=4000
PartitionName=bench Nodes=ALL Default=YES State=UP
CONF

mungekey --create --keyfile="$folder/munge.key"
start munged --foreground --key-file="$folder/munge.key" --socket="$folder/munge.socket" \
  --pid-file="$folder/munged.pid" --seed-file="$folder/munged.seed"
wait_until test -S "$folder/munge.socket"
start slurmctld -D
start slurmd -D
wait_until node_is_idle

Rscript bench/slurm.R "$folder"
echo "Slurm completed $(squeue --noheader --states=COMPLETED | wc -l) jobs."
