#!/usr/bin/env bash
# Builds everything on musl, as Alpine has it, with an OpenSSL from Debian's source, and tests it.
# shellcheck source=common.sh
source "$(dirname "$0")/common.sh"

target=musl
openssl=$prefixes/openssl-musl

# musl-gcc hides all of the system's headers, and OpenSSL needs the kernel's.
build_openssl() {
    local kernel=$prefixes/kernel-headers source=$prefixes/openssl-source
    mkdir -p "$kernel"
    ln -sf /usr/include/{linux,asm-generic,"$(gcc -dumpmachine)"/asm} "$kernel"
    test/cross/unpack.sh debian-13-source "$source" openssl
    cd "$source/openssl"
    CC=musl-gcc quietly perl Configure "--prefix=$openssl" --libdir=lib no-tests no-docs -O1 \
        "-I$kernel" "-Wl,-rpath,$openssl/lib"
    quietly make --jobs "$(nproc)" build_sw
    quietly make install_sw install_ssldirs
    cd "$OLDPWD"
}

./run need cmake make musl-tools linux-libc-dev perl dpkg-dev
[[ -f $openssl/ssl/openssl.cnf ]] || build_openssl
options=(-DCMAKE_C_COMPILER=musl-gcc)
build_cmocka
use_openssl "$openssl" .so
options+=(-DNTL_LIBRARY=) # which is built for glibc
build test
readelf --program-headers "$folder/hqctool" | grep -q ld-musl || fail "hqctool is not on musl"
quietly ctest --test-dir "$folder" --parallel "$(nproc)" --output-on-failure --no-tests=error \
    --tests-regex '^(unit|soak|fuzz)\.|^system\.(openssl|tls|groups|key_files|exchange|outputs|enable)\.'
passed "$(grep -c ' Passed ' "$prefixes/$target.log") tests passed," \
    "$(grep -c '\*Skipped ' "$prefixes/$target.log") skipped"
