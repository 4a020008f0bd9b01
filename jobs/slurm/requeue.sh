#!/usr/bin/env bash
# Solves with a checkpoint, stops before the time limit, and goes back in the queue until done.
#   sbatch --nodes 4 --time 4:00:00 requeue.sh CHECKPOINT_DIR GRAPH [solve's flags] -o RESULT
# SLUICE names the program if it is not on the PATH, and SLURM_MPI_TYPE the site's MPI plug-in.
#SBATCH --job-name=sluice
#SBATCH --time=01:00:00
#SBATCH --exclusive
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --signal=B:USR1@120
set -euo pipefail

checkpoint=${1:?usage: sbatch requeue.sh CHECKPOINT_DIR GRAPH [flags] -o RESULT}
shift
restarts=${SLURM_RESTART_COUNT:-0}
stopped=75

nodes=$SLURM_JOB_NUM_NODES
# Some releases of sbatch set SLURM_NTASKS only for --ntasks.
ranks=${SLURM_NTASKS:-$((nodes * ${SLURM_NTASKS_PER_NODE:-1}))}
ranks_per_node=$(((ranks + nodes - 1) / nodes))
export OMP_NUM_THREADS=${SLURM_CPUS_PER_TASK:-$((SLURM_CPUS_ON_NODE / ranks_per_node))}

# The warning comes to this shell, not to the ranks, so that it knows why they ended.
warned=false
launcher=
trap 'warned=true; [[ -z $launcher ]] || kill -USR1 "$launcher" 2>/dev/null || true' USR1

saved_work() {
  [[ ! -d $checkpoint ]] || find "$checkpoint" -name '*.sluice-log' -printf '%P %s\n' | sort
}
saved_before=$(saved_work)

# In the background, since a shell runs no trap during a command in the foreground. After the first
# rank ends, the others have half a minute to save their work.
srun --mpi="${SLURM_MPI_TYPE:-pmix}" --ntasks="$ranks" --cpus-per-task="$OMP_NUM_THREADS" \
  --kill-on-bad-exit=0 --wait=30 "${SLUICE:-sluice}" solve --checkpoint "$checkpoint" "$@" &
launcher=$!
# A signal cuts a wait short, so only a wait after srun's end gives srun's status.
while kill -0 "$launcher" 2>/dev/null; do wait "$launcher" || true; done
status=0
wait "$launcher" || status=$?

# After a warning, one rank's exit can get the others killed, and then the status is theirs. Bad
# input (2) and a lack of memory or disk (3) would only happen again.
case $status in
  0 | 2 | 3) exit "$status" ;;
  "$stopped") ;;
  *) "$warned" || exit "$status" ;;
esac

# This keeps the number of runs finite, whatever ends them.
if ((restarts > 0)) && [[ $(saved_work) == "$saved_before" ]]; then
  echo "requeue.sh: a restarted run saved no new work, so the job ends here." >&2
  echo "Fix: Submit it again with a longer --time or more nodes." >&2
  exit 3
fi
echo "requeue.sh: run $((restarts + 1)) stopped with status $status; requeueing."
scontrol requeue "$SLURM_JOB_ID"
