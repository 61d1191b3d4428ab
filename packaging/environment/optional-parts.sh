# shellcheck shell=sh
# Lets ./dev run and ./dev cli go on without a part that cannot be built. Sourced after environment.sh.
# optional-parts.ps1 does the same on Windows.

# The parts that this build goes without, as in "CUDA OpenCL". Every other command leaves it empty.
left_out=
left_out_file=${root:?}/build/left-out.txt

is_left_out() { printf '%s\n' " $left_out " | grep -q " $1 "; }

variant_to_build() { if is_left_out CUDA; then echo cpu; else libtorch_variant; fi; }

# A variant that the user named is no optional part.
is_cuda_optional() { [ -z "${BREAKEVEN_TORCH:-}" ] && [ "$(libtorch_variant)" != cpu ]; }

# failed_part LOG prints the first part of this build that the log blames, if any.
failed_part() {
  grep -v '^#' "${lists:?}/optional-parts.tsv" | while IFS=$(printf '\t') read -r part pattern; do
    if is_left_out "$part" || ! grep -qE -e "$pattern" "$1"; then continue; fi
    if [ "$part" != CUDA ] || is_cuda_optional; then
      echo "$part"
      break
    fi
  done
}

# build_what_can_be COMMAND... runs the command until it passes or fails in no optional part. What had to be left out
# is remembered once the rest is built, so that the next start does not wait for the same failure.
build_what_can_be() {
  mkdir -p "$root/build"
  left_out=$(cat "$left_out_file" 2>/dev/null || true)
  is_cuda_optional || left_out=$(printf %s "$left_out" | sed -e 's/ CUDA//' -e 's/CUDA *//')
  log=$root/build/attempt-$$.log
  while :; do
    (
      "$@"
      : >"$log.passed"
    ) 2>&1 | tee "$log" >&2
    [ ! -e "$log.passed" ] || break
    part=$(failed_part "$log")
    mv "$log" "$root/build/${part:-failure}.log"
    [ -n "$part" ] || exit 1
    say "$part could not be built, so Breakeven goes on without it; build/$part.log has the cause."
    left_out=${left_out:+$left_out }$part
  done
  rm -f "$log" "$log.passed"
  printf '%s\n' "$left_out" >"$left_out_file"
}
