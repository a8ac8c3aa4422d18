#!/usr/bin/env bash
# Builds everything for macOS with clang, zig's headers and Apple's linker. Nothing is run.
# HQC_CROSS_QUICK leaves out the tests' programs and x86-64.
# shellcheck source=common.sh
source "$(dirname "$0")/common.sh"

# build_for ARCHITECTURE CONDA-PLATFORM
build_for() {
    local sdk=$prefixes/macos-sdk preset=release
    target=macos-$1
    conda zig-0.15 zig=0.15
    conda ld64 ld64_osx-arm64
    conda "openssl-$2" openssl=3.6 --platform "$2" --no-deps
    mkdir -p "$sdk/usr/lib" "$sdk/bin"
    ln -sfn "$zig/lib/zig/libc/include/any-macos-any" "$sdk/usr/include"
    ln -sf "$zig/lib/zig/libc/darwin/libSystem.tbd" "$sdk/usr/lib"
    ln -sf libSystem.tbd "$sdk/usr/lib/libm.tbd"
    ln -sf "$prefixes"/ld64/bin/*-apple-darwin*-ld "$sdk/bin/ld"

    options=(-DCMAKE_SYSTEM_NAME=Darwin -DCMAKE_SYSTEM_VERSION=22 "-DCMAKE_SYSTEM_PROCESSOR=$1"
        -DCMAKE_C_COMPILER=clang-22 "-DCMAKE_C_COMPILER_TARGET=$1-apple-macos13"
        "-DCMAKE_OSX_SYSROOT=$sdk" "-DCMAKE_C_FLAGS=-B$sdk/bin -mlinker-version=900"
        -DCMAKE_INSTALL_NAME_TOOL=/usr/bin/llvm-install-name-tool-22)
    [[ ${HQC_CROSS_QUICK-} ]] || { build_cmocka && preset='test'; }
    use_openssl "$prefixes/openssl-$2" .dylib
    build $preset
    exports_one_symbol _OSSL_provider_init llvm-nm-22 -gUj "$folder/hqc.dylib"
    [[ $(llvm-nm-22 -gUj "$folder/libhqc_provider.a" | grep ^_) == _hqc_provider_init ]] ||
        fail "the static provider has other global symbols"
    [[ $(llvm-objdump-22 --macho --dylibs-used "$folder/hqc.dylib" | grep -c version) == 1 ]] ||
        fail "the module needs more than libSystem"
    passed "builds and links"
}

zig=$prefixes/zig-0.15
./run need cmake make clang-22 llvm-22 dpkg-dev
build_for arm64 osx-arm64
[[ ${HQC_CROSS_QUICK-} ]] || build_for x86_64 osx-64
