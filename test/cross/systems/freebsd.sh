#!/usr/bin/env bash
# Builds for FreeBSD on x86-64 with clang. zig has its headers and libc's symbols. Nothing is run.
# There is no OpenSSL to link to, so hqctool is only compiled, on the headers of Linux's.
# shellcheck source=common.sh
source "$(dirname "$0")/common.sh"

target=freebsd zig=$prefixes/zig-0.15
./run need cmake make binutils clang-22
conda zig-0.15 zig=0.15
conda openssl-3.6 openssl=3.6
export ZIG_GLOBAL_CACHE_DIR=$prefixes/zig-cache ZIG_LOCAL_CACHE_DIR=$prefixes/zig-cache
# zig's own driver misreads our flags for CPUs, so it only links.
cat >"$zig/freebsd-cc" <<'END'
#!/bin/sh
headers=${0%/*}/lib/zig/libc/include
case " $* " in
*" -"[cE]" "*) exec clang-22 --target=x86_64-unknown-freebsd14 -nostdlibinc -D__FreeBSD_version=1400500 \
    -isystem "$headers/x86_64-freebsd-none" -isystem "$headers/generic-freebsd" "$@" ;;
*) exec "${0%/*}/bin/zig" cc -target x86_64-freebsd "$@" ;;
esac
END
chmod +x "$zig/freebsd-cc"

options=(-G 'Unix Makefiles' -DCMAKE_SYSTEM_NAME=FreeBSD -DCMAKE_SYSTEM_PROCESSOR=amd64
    "-DCMAKE_C_COMPILER=$zig/freebsd-cc" "-DCMAKE_"{MODULE,SHARED}"_LINKER_FLAGS=-Wl,-z,defs")
use_openssl "$prefixes/openssl-3.6" .so
build release hqc gf2n
exports_one_symbol OSSL_provider_init nm --dynamic --defined-only --just-symbols "$folder/hqc.so"
readelf --dynamic "$folder/hqc.so" | grep -q libc.so.7 || fail "the module is not FreeBSD's"

rules=provider/cli/CMakeFiles/hqctool.dir/build.make
mapfile -t objects < <(sed -n 's/^\([^ ]*\.c\.o\):.*/\1/p' "$folder/$rules" | sort -u)
quietly make -C "$folder" -f $rules --jobs "$(nproc)" "${objects[@]}"
passed "the module and libgf2n link, and hqctool's ${#objects[@]} files compile"
