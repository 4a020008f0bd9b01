#!/usr/bin/env bash
# Solves on whole CPU nodes, with one rank on each unless sbatch is told otherwise.
#   sbatch --nodes 4 [--ntasks-per-node 2] cpu.sh GRAPH [solve's flags] -o RESULT
# SLUICE names the program if it is not on the PATH, and SLURM_MPI_TYPE the site's MPI plug-in.
#SBATCH --job-name=sluice
#SBATCH --time=01:00:00
#SBATCH --exclusive
set -euo pipefail

nodes=$SLURM_JOB_NUM_NODES
# Some releases of sbatch set SLURM_NTASKS only for --ntasks.
ranks=${SLURM_NTASKS:-$((nodes * ${SLURM_NTASKS_PER_NODE:-1}))}
ranks_per_node=$(((ranks + nodes - 1) / nodes))
export OMP_NUM_THREADS=${SLURM_CPUS_PER_TASK:-$((SLURM_CPUS_ON_NODE / ranks_per_node))}

# Some releases of srun do not inherit --cpus-per-task from sbatch.
srun --mpi="${SLURM_MPI_TYPE:-pmix}" --ntasks="$ranks" --cpus-per-task="$OMP_NUM_THREADS" \
  --kill-on-bad-exit "${SLUICE:-sluice}" solve "$@"
