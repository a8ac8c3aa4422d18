#!/usr/bin/env bash
# Builds for FreeBSD on x86-64 with zig, which has its headers and libc's symbols. Nothing is run.
# There is no OpenSSL to link to, so hqctool is only compiled, on the headers of Linux's.
# shellcheck source=common.sh
source "$(dirname "$0")/common.sh"

target=freebsd
./run need cmake make binutils
fetch_zig
conda openssl-3.6 openssl=3.6
export ZIG_GLOBAL_CACHE_DIR=$prefixes/zig-cache ZIG_LOCAL_CACHE_DIR=$prefixes/zig-cache
cat >"$prefixes/zig/freebsd-cc" <<'END'
#!/bin/sh
exec "${0%/*}/bin/zig" cc -target x86_64-freebsd "$@"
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
