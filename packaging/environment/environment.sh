# shellcheck shell=sh
# Creates and activates the project's conda-forge environments. Sourced by ./dev, which sets $root.
# environment.ps1 does the same on Windows, from the same package lists.

lists=${root:?}/packaging/environment

say() { printf '%s\n' "$1" >&2; }
fail() {
  say "error: $1"
  exit "${2:-1}"
}

# conda's compilers cannot live under a path with a space, so such a checkout keeps them in the cache.
case $root in
  *[[:space:]]*) tools=${XDG_CACHE_HOME:-$HOME/.cache}/breakeven-dev/$(printf %s "$root" | cksum | cut -d' ' -f1) ;;
  *) tools=$root/.dev ;;
esac

case "$(uname -s) $(uname -m)" in
  'Linux x86_64') platform=linux-64 ;;
  'Darwin arm64') platform=osx-arm64 ;;
  'Darwin x86_64') platform=osx-64 ;;
  *) fail "./dev has no package list for $(uname -sm); docs/building.md shows how to build with plain CMake" ;;
esac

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

find_installer() {
  for installer in "${MAMBA_EXE:-micromamba}" micromamba mamba conda "${CONDA_EXE:-conda}"; do
    if command -v "$installer" >/dev/null 2>&1; then return; fi
  done
  installer=$tools/micromamba
  export MAMBA_ROOT_PREFIX="$tools/packages"
  [ -x "$installer" ] || fetch_micromamba
}

# ensure_environment NAME LIST... makes $tools/NAME hold those lists' packages.
ensure_environment() {
  prefix=$tools/$1
  shift
  packages=$(cd "$lists" && grep -hv -e '^#' -e '^$' "$@")
  environment_key="$prefix $(printf %s "$packages" | cksum)"
  [ "$(cat "$prefix/.packages" 2>/dev/null)" != "$environment_key" ] || return 0
  find_installer
  say "Installing packages from conda-forge into $prefix. This happens once."
  rm -rf "$prefix"
  set -f
  # shellcheck disable=SC2086 # One word for each package.
  "$installer" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge $packages >&2 ||
    fail "the packages could not be installed; check the network and the free disk space, then try again"
  set +f
  printf '%s\n' "$environment_key" >"$prefix/.packages"
}

ensure_tool_set() { ensure_environment "$1" "$1.txt"; }

# activate_build_environment NAME VARIANT [headless|package]
activate_build_environment() {
  [ -f "$lists/libtorch-$2.txt" ] || fail "there is no LibTorch variant '$2'; choose cpu, cuda12 or cuda13" 2
  if [ "$platform" != linux-64 ] && ! xcode-select -p >/dev/null 2>&1; then
    fail "Apple's command line tools are missing; run 'xcode-select --install', then try again"
  fi
  # Lets a CUDA build be installed where no driver runs.
  case $2 in
    cuda12) export CONDA_OVERRIDE_CUDA="${CONDA_OVERRIDE_CUDA:-12.9}" ;;
    cuda13) export CONDA_OVERRIDE_CUDA="${CONDA_OVERRIDE_CUDA:-13.0}" ;;
  esac
  blas=mkl.txt
  [ "$platform" != osx-arm64 ] || blas=accelerate.txt
  case ${3:-} in
    headless) ensure_environment "$1" common.txt "$platform.txt" "libtorch-$2.txt" "$blas" ;;
    package) ensure_environment "$1" common.txt window.txt "$platform.txt" "libtorch-$2.txt" "$(echo "$blas" | sed s/mkl/openblas/)" ;;
    *) ensure_environment "$1" common.txt window.txt "$platform.txt" "libtorch-$2.txt" "$blas" ;;
  esac
  export CONDA_PREFIX="$prefix" PATH="$prefix/bin:$PATH"
  export CCACHE_DIR="${CCACHE_DIR:-$tools/ccache}" CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime
  if [ "$platform" = linux-64 ]; then
    export CC="$prefix/bin/gcc" CXX="$prefix/bin/g++"
  else
    SDKROOT=$(xcrun --show-sdk-path)
    export CC="$prefix/bin/clang" CXX="$prefix/bin/clang++" SDKROOT
  fi
}
