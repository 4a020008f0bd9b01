#!/usr/bin/env bash
# Audits a result, then solves it again on one rank and on every grid of the job's ranks, and
# compares the bits. Exits 1 at the first difference.
#   sbatch --ntasks 8 audit.sh RESULT GRAPH [input flags] [-- solve's other flags]
# SLUICE names the program if it is not on the PATH, and SLURM_MPI_TYPE the site's MPI plug-in.
# SLUICE_SAMPLE=N has the audit's plain method check only N queries.
#SBATCH --job-name=sluice-audit
#SBATCH --time=01:00:00
#SBATCH --ntasks=2
set -euo pipefail

result=${1:?usage: sbatch audit.sh RESULT GRAPH [input flags] [-- other flags]}
shift
inputs=()
while (($#)) && [[ $1 != -- ]]; do
  inputs+=("$1")
  shift
done
options=("${@:2}")
out_of_resource=3

export OMP_NUM_THREADS=${SLURM_CPUS_PER_TASK:-1}

# on_ranks COUNT COMMAND...   No rank is killed at once, since that could change the status.
on_ranks() {
  srun --mpi="${SLURM_MPI_TYPE:-pmix}" --nodes="$(($1 == 1 ? 1 : SLURM_JOB_NUM_NODES))" \
    --ntasks="$1" --cpus-per-task="$OMP_NUM_THREADS" --kill-on-bad-exit=0 --wait=30 \
    "${SLUICE:-sluice}" "${@:2}"
}

# In the working folder, which all the nodes see.
work=$(mktemp --directory "$PWD/sluice-audit.XXXXXX")
trap 'rm -rf "$work"' EXIT
equal_grids=()

# compare_grid QUERY_SHARDS GRAPH_SHARDS
compare_grid() {
  local grid=$1x$2 status=0
  echo "== Query shards x graph shards: $grid"
  on_ranks $(($1 * $2)) solve "${inputs[@]}" "${options[@]}" --graph-shards "$2" --quiet \
    -o "$work/again.h5" || status=$?
  if ((status == out_of_resource)); then
    echo "Skipped: the job does not fit on this grid."
    return
  fi
  ((status == 0)) || exit "$status"
  on_ranks 1 diff "$result" "$work/again.h5"
  equal_grids+=("$grid")
}

echo "== The plain method"
on_ranks "$SLURM_NTASKS" audit "$result" "${inputs[@]}" ${SLUICE_SAMPLE:+--sample "$SLUICE_SAMPLE"}

((SLURM_NTASKS == 1)) || compare_grid 1 1
for ((shards = 1; shards <= SLURM_NTASKS; ++shards)); do
  ((SLURM_NTASKS % shards)) || compare_grid $((SLURM_NTASKS / shards)) "$shards"
done
if ((${#equal_grids[@]} == 0)); then
  echo "audit.sh: the job fits on no grid, so none was compared." >&2
  echo "Fix: Give it more ranks or more memory." >&2
  exit "$out_of_resource"
fi
echo "The audit passed, and these grids gave the same bits: ${equal_grids[*]}."
