#!/usr/bin/env bash
# Usage, as root: loopback_slurm.sh EMPTY_FOLDER COMMAND...
# Runs the command beside a one-node Slurm. Both live in namespaces of their own, with no network but loopback,
# so the machine's own Slurm is untouched and every daemon ends with the command.
set -euo pipefail
if [ $$ != 1 ]; then
    exec unshare --net --uts --mount --pid --fork --kill-child --mount-proc bash "$0" "$@"
fi
state="$1"
shift
hostname localhost
ip link set lo up
# Slurm resolves no name unless some address other than 127.0.0.1 is configured.
ip address add 127.0.0.2/8 dev lo

mkdir -p "$state"/{etc,controller,node}
cat >"$state/etc/slurm.conf" <<CONF
ClusterName=loopback
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthType=auth/munge
AuthInfo=socket=/run/munge.socket
StateSaveLocation=$state/controller
SlurmdSpoolDir=$state/node
SlurmctldLogFile=$state/controller.log
SlurmdLogFile=$state/node.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_Core
SchedulerParameters=batch_sched_delay=0,sched_interval=1
MinJobAge=86400
ReturnToService=2
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=16 RealMemory=64000
PartitionName=main Nodes=localhost Default=YES State=UP
CONF
# Snakemake's plugin drops SLURM_CONF, so the settings must be in their usual place.
mount --bind "$state/etc" /etc/slurm
mount -t tmpfs tmpfs /run

mungekey --create --keyfile /run/munge.key
munged --force --key-file /run/munge.key --socket /run/munge.socket --pid-file /run/munge.pid \
    --seed-file /run/munge.seed --log-file "$state/munge.log"
slurmctld
slurmd
for _ in $(seq 60); do
    [ "$(sinfo --noheader --format %t)" = idle ] && break
    sleep 0.5
done
"$@"
squeue --noheader --states all --format "slurm job: %T"
