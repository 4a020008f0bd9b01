#!/usr/bin/env bash
# The check.sh of a pack from jobs/pack.sh. With no argument it runs all three stages, and
# stops any of them that takes five minutes.
#   check.sh kernels          holds the kernels to plain versions
#   check.sh results          compares results with the CPU's, on one rank and on two
#   check.sh speed [GRAPH]    times whole solves of all vertices against all the host's cores;
#                             GRAPH is a text file, by default 10 million generated edges
set -euo pipefail
pack=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
stage=${1:-all}
stage_limit=290
graph=${2:+$(readlink -f "$2")}

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

packed() {
  PATH=$pack/bin:$PATH LD_LIBRARY_PATH=$pack/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} \
    OPAL_DATADIR=$pack/share OPAL_PKGDATADIR=$pack/share/openmpi \
    OMPI_MCA_mca_base_component_path=$pack/lib/openmpi \
    PMIX_MCA_mca_base_component_path=$pack/lib/pmix "$@"
}
on_two_ranks() {
  packed mpirun --allow-run-as-root --oversubscribe --mca plm isolated --mca btl self,vader \
    --mca btl_vader_single_copy_mechanism none -n 2 "$@"
}

field() { sed -n "s/^ *\"$1\": \"\{0,1\}\([^\",]*\).*/\1/p;T;q" "$2"; }

expect_same_result() {
  [[ $(field result_sha256 "$2") == "$(field result_sha256 "$3")" ]] && return
  echo "FAILED: the result of $1 differs from the CPU's." >&2
  exit 1
}

check_kernels() {
  echo "== Kernels against plain versions"
  packed test_passes --gtest_brief=1
  packed test_solver --gtest_brief=1
  on_two_ranks test_passes --gtest_brief=1
}

check_results() {
  echo "== Results against the CPU's"
  local grid launch
  for grid in 1x1 1x2 2x1; do
    launch=on_two_ranks
    [[ $grid != 1x1 ]] || launch=packed
    "$launch" sluice solve --quiet "$pack/problem/graph.h5" --graph-shards "${grid#*x}" \
      --queries "$pack/problem/queries.tsv" --weights "$pack/problem/weights.tsv" \
      --sinks "$pack/problem/sinks.tsv" -o result.h5
    expect_same_result "the $grid grid" result.h5.run.json "$pack/problem/expected.json"
    echo "$grid on $(field backend result.h5.run.json): $(field result_sha256 result.h5.run.json), equal"
  done
}

check_speed() {
  if [[ -z $graph ]]; then
    graph=sparse.tsv
    packed sluice-cpu generate --quiet --shape sparse --edges 10000000 -o $graph
  fi
  awk '!/^#/ { for (i = 1; i <= 2; ++i) if (!met[$i]++) print $i "\t" (rand() - 0.5) * 10 ^ (12 * rand()) }' \
    "$graph" >weights.tsv

  packed sluice-cpu import --quiet "$graph" -o timed.h5

  echo "== Whole solves of $(basename "$graph"), imported, in seconds, with the sweep's share in brackets"
  printf '%8s %16s %16s %7s\n' weights "$(nproc) cores" "this build" ratio
  local weighted job
  for weighted in no yes; do
    job=(solve --quiet timed.h5 --all)
    [[ $weighted == no ]] || job+=(--weights weights.tsv --sum double-double)
    packed sluice-cpu "${job[@]}" -o cpu.h5
    packed sluice "${job[@]}" -o own.h5
    expect_same_result "the timed solve" own.h5.run.json cpu.h5.run.json
    awk -v weighted="$weighted" \
      -v cpu="$(field total_seconds cpu.h5.run.json)" -v cpu_sweep="$(field sweep cpu.h5.run.json)" \
      -v own="$(field total_seconds own.h5.run.json)" -v own_sweep="$(field sweep own.h5.run.json)" \
      'BEGIN { printf "%8s %8.2f (%5.2f) %8.2f (%5.2f) %7.2f\n", weighted, cpu, cpu_sweep, own, own_sweep, cpu / own }'
  done
}

# The stage runs as a process of its own, so that the limit ends all that it has started.
run_limited() {
  local status=0
  timeout --kill-after 5 "$stage_limit" env SLUICE_IN_STAGE=1 "$pack/check.sh" "$1" ${graph:+"$graph"} ||
    status=$?
  ((status != 124)) || echo "FAILED: the stage $1 took more than $stage_limit seconds." >&2
  return "$status"
}

case $stage in
  kernels | results | speed)
    [[ -z ${SLUICE_IN_STAGE:-} ]] || { "check_$stage"; exit; }
    run_limited "$stage"
    ;;
  all) for stage in kernels results speed; do run_limited "$stage"; done ;;
  *)
    echo "There is no stage \"$stage\". Fix: give kernels, results or speed." >&2
    exit 2
    ;;
esac
echo "All checks passed."
