#!/bin/sh
# usage: run.sh BUILD_FOLDER SECONDS
# Runs both fuzzers side by side, seeded from tests/fixtures. A finding lands in tests/fixtures/fuzz, where
# the tests replay it from then on.
set -eu
fixtures=$(cd "$(dirname "$0")/../fixtures" && pwd)
fuzz() {
  mkdir -p "$1/corpus-$3"
  "$1/bin/fuzz-$3" -max_total_time="$2" -max_len="$4" -timeout=20 -malloc_limit_mb=4100 -rss_limit_mb=4100 -print_final_stats=1 \
    -artifact_prefix="$fixtures/fuzz/" "$1/corpus-$3" "$fixtures" >"$1/$3.log" 2>&1 || status=$?
  tail -n 8 "$1/$3.log"
  return "${status:-0}"
}
fuzz "$1" "$2" images 1024 &
images=$!
fuzz "$1" "$2" documents 12000
wait "$images"
