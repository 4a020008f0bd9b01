#!/usr/bin/env bash
# The check.sh of a pack from jobs/pack.sh. Holds the kernels to the plain solver and the results to
# the CPU's, then times the packed build against all the host's cores.
#   check.sh [EDGES [QUERIES...]]     by default 50000000 edges, and 4096 and 65536 queries
set -euo pipefail
pack=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
edges=${1:-50000000}
query_counts=("${@:2}")
((${#query_counts[@]})) || query_counts=(4096 65536)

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

# Seconds in the phases that sweep, count and score.
kernel_seconds() {
  awk -F '[:,]' '/"ranks": \[/ { exit } /"(sweep|count|score)":/ { sum += $2 } END { print sum }' "$1"
}

echo "== Kernels against the plain solver"
packed test_solver --gtest_brief=1
on_two_ranks test_solver --gtest_brief=1

echo "== Results against the CPU's"
problem=(solve --quiet "$pack/problem/graph.h5" --queries "$pack/problem/queries.tsv"
  --weights "$pack/problem/weights.tsv" --sinks "$pack/problem/sinks.tsv" -o result.h5)
for grid in 1x1 1x2 2x1; do
  launch=on_two_ranks
  [[ $grid != 1x1 ]] || launch=packed
  "$launch" sluice "${problem[@]}" --graph-shards "${grid#*x}"
  expect_same_result "the $grid grid" result.h5.run.json "$pack/problem/expected.json"
  echo "$grid on $(field backend result.h5.run.json): $(field result_sha256 result.h5.run.json), equal"
done

echo "== Sweep, count and score on $edges edges, in seconds"
most_queries=$(printf '%s\n' "${query_counts[@]}" | sort -n | tail -n 1)
packed sluice-cpu generate --quiet --edges "$edges" -o graph.tsv --weights weights.tsv \
  --queries all-queries.tsv --query-count "$most_queries"
printf '%10s %8s %12s %12s %7s\n' queries weights "$(nproc) cores" "this build" ratio
for count in "${query_counts[@]}"; do
  head -n "$count" all-queries.tsv >queries.tsv
  for weighted in no yes; do
    job=(solve --quiet graph.tsv --queries queries.tsv)
    [[ $weighted == no ]] || job+=(--weights weights.tsv)
    packed sluice-cpu "${job[@]}" -o cpu.h5
    packed sluice "${job[@]}" -o own.h5
    expect_same_result "$count queries" own.h5.run.json cpu.h5.run.json
    awk -v count="$count" -v weighted="$weighted" -v cpu="$(kernel_seconds cpu.h5.run.json)" \
      -v own="$(kernel_seconds own.h5.run.json)" \
      'BEGIN { printf "%10d %8s %12.3f %12.3f %7.2f\n", count, weighted, cpu, own, cpu / own }'
  done
done
echo "All checks passed."
