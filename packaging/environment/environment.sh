# shellcheck shell=sh
# Creates and activates the project's conda-forge environments. Sourced by ./dev, which sets $root.
# environment.ps1 does the same on Windows, from the same package lists.

lists=${root:?}/packaging/environment

say() { printf '%s\n' "$1" >&2; }
fail() {
  say "error: $1"
  exit "${2:-1}"
}

is_plain_path() { ! printf %s "$1" | LC_ALL=C grep -q '[^A-Za-z0-9_./+-]'; }

# conda's compilers cannot live under a path with a space, a bracket or the like, as in "Downloads/breakeven (1)".
# Such a checkout keeps them in the user's cache, or if that is no better, in a private folder in /var/tmp.
tools=$root/.dev
if ! is_plain_path "$root"; then
  tools=${XDG_CACHE_HOME:-$HOME/.cache}/breakeven-dev
  if ! is_plain_path "$tools"; then
    tools=${BREAKEVEN_PLAIN_FOLDER:-/var/tmp}/breakeven-dev-$(id -u)
    mkdir -m 700 "$tools" 2>/dev/null || true
    [ -n "$(find "$tools" -prune -type d -user "$(id -u)")" ] ||
      fail "$tools is not a folder of yours; set XDG_CACHE_HOME to one whose path has only letters and digits"
  fi
  tools=$tools/$(printf %s "$root" | cksum | cut -d' ' -f1)
fi

# Under Rosetta uname says x86_64, and an Intel conda would solve for Intel; the hardware decides instead.
case "$(uname -s) $(uname -m)" in
  'Linux x86_64') platform=linux-64 ;;
  Darwin*) if [ "$(sysctl -in hw.optional.arm64)" = 1 ]; then platform=osx-arm64; else platform=osx-64; fi ;;
  *) fail "./dev has no package list for $(uname -sm); docs/contributing/building.md shows how to build with plain CMake" ;;
esac
export CONDA_SUBDIR=$platform

is_emulated() { [ "$platform" = osx-arm64 ] && [ "$(sysctl -in sysctl.proc_translated)" = 1 ]; }

macos_at_least() {
  sw_vers -productVersion | awk -F. -v major="$1" -v minor="$2" '{ exit !($1 > major || ($1 == major && $2 >= minor)) }'
}

# blas_list [package]. A package must run on the oldest macOS, and may hold MKL only if it is split.
blas_list() {
  if [ "$platform" = linux-64 ]; then
    if [ "${1:-}" = package ]; then echo openblas.txt; else echo mkl.txt; fi
  elif [ "$platform" = osx-arm64 ] && [ "${1:-}" != package ] && macos_at_least 15 5; then
    echo newaccelerate.txt
  else
    echo accelerate.txt
  fi
}

check_mac() {
  [ "$platform" != linux-64 ] || return 0
  macos_at_least 14 4 || fail "this is macOS $(sw_vers -productVersion), and Breakeven needs 14.4 or later"
  xcode-select -p >/dev/null 2>&1 ||
    fail "Apple's command line tools are missing; install them with: xcode-select --install"
  # An Intel conda may be told an older version than the real one.
  CONDA_OVERRIDE_OSX=$(sw_vers -productVersion)
  export CONDA_OVERRIDE_OSX
}

# A LibTorch source takes up to 2 GB to compile, so memory limits the jobs as well as cores.
build_jobs() {
  cores=$(getconf _NPROCESSORS_ONLN)
  if [ "$platform" = linux-64 ]; then
    by_memory=$(awk '/^MemTotal/ { print int($2 / 2000000) }' /proc/meminfo)
  else
    by_memory=$(($(sysctl -n hw.memsize) / 2000000000))
  fi
  [ "$by_memory" -ge 1 ] || by_memory=1
  echo $((cores < by_memory ? cores : by_memory))
}

# Prints cpu, cuda12 or cuda13. CUDA 13 needs driver 580 and compute capability 7.5 on every card;
# CUDA 12 needs driver 525 and capability 5.0. BREAKEVEN_TORCH overrides the choice.
libtorch_variant() {
  if [ -n "${BREAKEVEN_TORCH:-}" ]; then
    echo "$BREAKEVEN_TORCH"
    return
  fi
  { nvidia-smi --query-gpu=driver_version,compute_cap --format=csv,noheader 2>/dev/null || true; } | awk -F', *' '
    $2 + 0 >= 5 { driver = $1 + 0; if (!oldest || $2 + 0 < oldest) oldest = $2 + 0 }
    END { print (driver >= 580 && oldest >= 7.5 ? "cuda13" : driver >= 525 ? "cuda12" : "cpu") }'
}

fetch_micromamba() {
  address=${BREAKEVEN_MICROMAMBA_RELEASE:-https://github.com/mamba-org/micromamba-releases/releases/latest/download}
  address=$address/micromamba-$platform
  part=$tools/micromamba.part
  say "Fetching micromamba from $address"
  mkdir -p "$tools"
  curl -fsSL -o "$part" "$address" || fail "could not download $address; install micromamba or conda and try again"
  expected=$(curl -fsSL "$address.sha256") || fail "could not download $address.sha256"
  actual=$({ sha256sum "$part" 2>/dev/null || shasum -a 256 "$part"; } | cut -d' ' -f1)
  if [ "$actual" != "${expected%%[[:space:]]*}" ]; then
    rm -f "$part"
    fail "the micromamba download has SHA-256 $actual, but its release lists $expected; try again"
  fi
  chmod +x "$part"
  mv "$part" "$tools/micromamba"
}

# Looked up before any environment is active: that one's micromamba trusts only its own certificates, not the system's.
for name in "${MAMBA_EXE:-micromamba}" micromamba mamba conda "${CONDA_EXE:-conda}"; do
  if installer=$(command -v "$name"); then break; fi
done

find_installer() {
  [ -z "$installer" ] || return 0
  installer=$tools/micromamba
  export MAMBA_ROOT_PREFIX="$tools/packages"
  [ -x "$installer" ] || fetch_micromamba
}

# why_not_installed LOG. failures.tsv has what the installers write, and the first row that is found explains.
why_not_installed() {
  grep -v '^#' "$lists/failures.tsv" | while IFS=$(printf '\t') read -r pattern cause; do
    found=$(tr '\n' ' ' <"$1" | grep -oE -e "$pattern" | head -n 1 | tr -s ' ')
    [ -z "$found" ] || { printf '%s (%s, on %s)\n' "$cause" "$found" "$platform" && break; }
  done | grep . || echo "the installer's words are above"
}

# ensure_environment NAME LIST... makes $tools/NAME hold those lists' packages.
ensure_environment() {
  prefix=$tools/$1
  shift
  packages=$(cd "$lists" && grep -hv -e '^#' -e '^$' "$@")
  environment_key="$prefix $(printf %s "$packages" | cksum)"
  [ "$(cat "$prefix/.packages" 2>/dev/null)" != "$environment_key" ] || return 0
  check_mac
  find_installer
  say "Installing packages from conda-forge into $prefix. This happens once, and takes some minutes."
  rm -rf "$prefix"
  mkdir -p "$tools"
  set -f
  # Not --quiet, with which micromamba keeps its errors to itself.
  # shellcheck disable=SC2086 # One word for each package.
  "$installer" create --yes --prefix "$prefix" --override-channels --channel conda-forge $packages >"$prefix.log" 2>&1 || {
    tail -n 40 "$prefix.log" >&2
    fail "the packages could not be installed: $(why_not_installed "$prefix.log")"
  }
  set +f
  printf '%s\n' "$environment_key" >"$prefix/.packages"
}

ensure_tool_set() { ensure_environment "$1" "$1.txt"; }

# With the app's BLAS, or a race against PyTorch would also compare two of those.
ensure_python() { ensure_environment python python.txt "$(blas_list)"; }

# activate_build_environment NAME VARIANT [headless|package|package-split]
activate_build_environment() {
  [ -f "$lists/libtorch-$2.txt" ] || fail "there is no LibTorch variant '$2'; choose cpu, cuda12 or cuda13" 2
  # Lets a CUDA build be installed where no driver runs.
  case $2 in
    cuda12) export CONDA_OVERRIDE_CUDA="${CONDA_OVERRIDE_CUDA:-12.9}" ;;
    cuda13) export CONDA_OVERRIDE_CUDA="${CONDA_OVERRIDE_CUDA:-13.0}" ;;
  esac
  window=window.txt
  [ "${3:-}" != headless ] || window=
  ensure_environment "$1" common.txt ${window:+"$window"} "$platform.txt" "libtorch-$2.txt" "$(blas_list "${3:-}")"
  export CONDA_PREFIX="$prefix" PATH="$prefix/bin:$PATH"
  export CCACHE_DIR="${CCACHE_DIR:-$tools/ccache}" CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime
  export CCACHE_DEPEND=1 # or a file that is not cached would be preprocessed twice
  if [ "$platform" = linux-64 ]; then
    export CC="$prefix/bin/gcc" CXX="$prefix/bin/g++" LDFLAGS="-B$prefix/bin -fuse-ld=mold"
  else
    SDKROOT=$(xcrun --show-sdk-path)
    export CC="$prefix/bin/clang" CXX="$prefix/bin/clang++" SDKROOT
  fi
}
