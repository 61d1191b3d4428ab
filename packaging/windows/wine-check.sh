#!/bin/sh
# usage: wine-check.sh FOLDER
# Cross-compiles the platform room's Windows files with their tests, and runs those under Wine from a
# folder with a non-ASCII name. ./dev wine-check supplies fmt's and fast_float's headers.
set -eu
cd "$(dirname "$0")/../.."
out="$1/测试 é"
compiler=x86_64-w64-mingw32-g++-posix
gtest=/usr/src/googletest/googletest
if ! command -v "$compiler" >/dev/null || ! command -v wine >/dev/null || [ ! -d "$gtest" ]; then
  echo "error: this needs Debian's g++-mingw-w64-x86-64-posix, wine, wine64 and googletest" >&2
  exit 2
fi

mkdir -p "$out" "$1/include"
ln -sfn "$CONDA_PREFIX/include/fmt" "$1/include/fmt"
ln -sfn "$CONDA_PREFIX/include/fast_float" "$1/include/fast_float"
"$compiler" -std=c++20 -Wall -Wextra -Werror -Wno-missing-field-initializers -Wno-cast-function-type -static \
  -DNOMINMAX -DWIN32_LEAN_AND_MEAN -D_WIN32_WINNT=0x0A00 -DFMT_HEADER_ONLY '-DBREAKEVEN_VERSION="wine"' \
  -I. -isystem "$1/include" -isystem "$gtest/include" -isystem "$gtest" \
  core/basics/*.cpp core/platform/windows_*.cpp core/platform/files.cpp core/platform/machine.cpp \
  core/platform/graphics_cards.cpp tests/basics/*.cpp tests/platform/*.cpp "$gtest/src/gtest-all.cc" "$gtest/src/gtest_main.cc" \
  -ladvapi32 -lshell32 -lole32 -luuid -lwinhttp -o "$out/platform-tests.exe"
LC_ALL=C.UTF-8 WINEPREFIX="$1/prefix" WINEDEBUG=-all wine "$out/platform-tests.exe" --gtest_brief=1
