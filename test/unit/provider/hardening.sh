#!/bin/sh
# Usage: hardening.sh MODULE. Checks that the module is hardened and exports one symbol.
set -eu
module=$1
status=0

fault() {
    echo "$module: $1" >&2
    status=1
}

command -v readelf >/dev/null || exit 77
export LC_ALL=C
segments=$(readelf --wide --segments "$module")
dynamic=$(readelf --wide --dynamic "$module")
symbols=$(readelf --wide --dyn-syms "$module")
exported=$(echo "$symbols" | awk '$5 ~ /GLOBAL|WEAK/ && !/ UND / { print $NF }')

[ "$exported" = OSSL_provider_init ] || fault "exports: $exported"
echo "$segments" | grep -q GNU_RELRO || fault "has no RELRO segment"
echo "$dynamic" | grep -q BIND_NOW || fault "binds lazily, so its RELRO is partial"
echo "$segments" | grep -q 'GNU_STACK.* RW ' || fault "has an executable stack"
echo "$symbols" | grep -q __stack_chk_fail || fault "has no stack protector"
echo "$dynamic" | grep -q 'NEEDED.*libcrypto' || fault "is not linked to libcrypto"
if echo "$segments" | grep -q RWE; then fault "has a writable and executable segment"; fi
if echo "$dynamic" | grep -q TEXTREL; then fault "has text relocations"; fi
exit $status
