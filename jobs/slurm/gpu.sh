#!/usr/bin/env bash
# Solves with one GPU for each rank. The program must be built for GPUs.
#   sbatch --ntasks 8 [--cpus-per-task 8] gpu.sh GRAPH [solve's flags] -o RESULT
# It needs --ntasks or --ntasks-per-node, since a default for one would override the other.
# SLUICE names the program if it is not on the PATH, and SLURM_MPI_TYPE the site's MPI plug-in.
#SBATCH --job-name=sluice-gpu
#SBATCH --time=01:00:00
#SBATCH --gpus-per-task=1
set -euo pipefail

# The host's threads read and prepare the graph.
export OMP_NUM_THREADS=${SLURM_CPUS_PER_TASK:-1}

# Each rank sees only its own GPU. Some releases of srun do not inherit these counts from sbatch.
srun --mpi="${SLURM_MPI_TYPE:-pmix}" --cpus-per-task="$OMP_NUM_THREADS" --gpus-per-task=1 \
  --kill-on-bad-exit "${SLUICE:-sluice}" solve "$@"
