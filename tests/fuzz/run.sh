#!/bin/sh
# usage: run.sh BUILD_FOLDER SECONDS NAME...
# Runs those fuzzers side by side, seeded from tests/fixtures. A finding lands in tests/fixtures/fuzz, where
# the tests replay it from then on.
set -eu
fixtures=$(cd "$(dirname "$0")/../fixtures" && pwd)
build=$1
seconds=$2
shift 2

# fuzz NAME SEEDS LONGEST_INPUT
fuzz() {
  mkdir -p "$build/corpus-$1"
  "$build/bin/fuzz-$1" -max_total_time="$seconds" -max_len="$3" -timeout=20 -malloc_limit_mb=4100 -rss_limit_mb=4100 \
    -print_final_stats=1 -artifact_prefix="$fixtures/fuzz/" "$build/corpus-$1" "$2" >"$build/$1.log" 2>&1 || status=$?
  tail -n 8 "$build/$1.log" | sed "s/^/$1: /"
  return "${status:-0}"
}

running=
for name in "$@"; do
  case $name in
    images) fuzz images "$fixtures" 1024 & ;;
    documents) fuzz documents "$fixtures" 12000 & ;;
    *) fuzz "$name" "$fixtures/fuzz/$name" 8192 & ;;
  esac
  running="$running $!"
done
failed=0
for job in $running; do wait "$job" || failed=1; done
exit "$failed"
