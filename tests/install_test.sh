#!/usr/bin/env bash
# Installs the build in $1 into an empty folder, and uses it from there.
set -euo pipefail
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cmake --install "$1" --prefix "$folder/prefix" >/dev/null
cd "$folder"
ln -s prefix/bin/drawbench linked
./linked render cubes --out cubes.png
test -s cubes.png
test -s prefix/share/drawbench/schema/scenario.schema.json

# A package must run where the system's C++ library is older than the compiler's.
if ! grep -q __asan_init prefix/bin/drawbench && readelf --version-info prefix/bin/* | grep GLIBCXX_; then
    echo "a program needs the compiler's C++ library"
    exit 1
fi

# The worker may need only what the Android NDK has too.
extra=$(readelf --dynamic prefix/bin/drawbench-worker | grep NEEDED | grep -vE 'lib(c|m|dl|gcc_s|stdc\+\+|c\+\+|c\+\+abi|unwind|[a-z]*san)\.so|ld-linux' || true)
# Clang's sanitizer runtime brings this one.
if grep -q __asan_init prefix/bin/drawbench-worker; then extra=$(grep -v libresolv <<<"$extra" || true); fi
if [[ -n $extra ]]; then
    echo "the worker links more than the C and C++ runtimes: $extra"
    exit 1
fi
