#!/usr/bin/env bash
# Builds for Windows with MinGW, and tests under Wine, with conda-forge's openssl.exe.
# HQC_CROSS_QUICK runs the tests of each back end on avx2 and the fastest alone.
# shellcheck source=common.sh
source "$(dirname "$0")/common.sh"

target=windows
./run need cmake make gcc-mingw-w64-x86-64-win32 wine wine64 unzip dpkg-dev
conda openssl-win-64 openssl=3.6 --platform win-64 --no-deps
openssl=$prefixes/openssl-win-64/Library

export WINEPREFIX=$prefixes/wine WINEDEBUG=-all WINEPATH=$openssl/bin LC_ALL=C.UTF-8
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' # so it offers no downloads
wine=/usr/lib/wine/wine64
trap '/usr/lib/wine/wineserver --kill || true' EXIT # that of our own WINEPREFIX

options=(-DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=AMD64
    -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc-win32 "-DCMAKE_CROSSCOMPILING_EMULATOR=$wine")
build_cmocka
use_openssl "$openssl" .lib
options+=("-DLIB_EAY=$openssl/lib/libcrypto.lib" "-DSSL_EAY=$openssl/lib/libssl.lib")
build test
exports_one_symbol OSSL_provider_init \
    sed -n 's/^\t\[ *[0-9]*\] \([A-Za-z_]*\)$/\1/p' <(x86_64-w64-mingw32-objdump -p "$folder/hqc.dll")

mkdir -p "$WINEPREFIX"
/usr/lib/wine/wineserver --persistent
quietly $wine wineboot --init
quietly ctest --test-dir "$folder" --parallel "$(nproc)" --output-on-failure --no-tests=error \
    ${HQC_CROSS_QUICK:+--exclude-regex 'portable|avx512$|vpclmul$'}
grep -q 'known_answers.avx2 .* Passed' "$prefixes/$target.log" || fail "no known answers ran"
units=$(grep -c ' Passed ' "$prefixes/$target.log")

# The rest uses the zip as a user would, beside a build for Linux.
quietly cpack --config "$folder/CPackConfig.cmake" -B "$folder/zip"
quietly cmake --preset test
quietly cmake --build build --parallel "$(nproc)" --target hqctool
suite=$PWD/test/cross/systems/windows_suite.sh
mapfile -t names < <(sed -n 's/^test_\([a-z0-9_]*\)().*/\1/p' "$suite")
for name in "${names[@]}"; do
    WINDOWS_BUILD=$PWD/$folder quietly test/system/harness.sh "$PWD/build" "$suite" "$name"
done
passed "$units tests of the libraries, and ${#names[@]} of the programs"
