#!/bin/sh
# Usage: exports.sh MODULE. Checks that the module exports one symbol, and needs nothing but libc.
# test/ct/hardening.sh checks the protections that it shares with the other binaries.
set -eu
module=$1
status=0

fault() {
    echo "$module: $1" >&2
    status=1
}

command -v readelf >/dev/null || exit 77
export LC_ALL=C
exported=$(readelf --wide --dyn-syms "$module" | awk '$5 ~ /GLOBAL|WEAK/ && !/ UND / { print $NF }')

[ "$exported" = OSSL_provider_init ] || fault "exports: $exported"

# A sanitizer's runtime aside. Older C libraries keep their threads and their loader apart.
libraries=$(readelf --dynamic "$module" | sed -n 's/.*NEEDED.*\[\(.*\)\]/\1/p')
echo "$libraries" | grep -q '^libc\.' || fault "is not linked to libc"
others=$(echo "$libraries" | grep -vE '^(libc\.|libpthread\.|ld-|lib(a|ub|t)san\.)') &&
    fault "needs $others"

# No name that the module leaves undefined is one of libcrypto's, which start with a capital or
# look like d2i_X509 or ossl_prov.
undefined=$(readelf --wide --dyn-syms "$module" | awk '$7 == "UND" && $8 != "" { print $8 }')
echo "$undefined" | grep -q '^getrandom' || fault "has no undefined symbols to check"
theirs=$(echo "$undefined" | grep -E '^([A-Z]|[a-z]2[a-z]_|ossl_)|@OPENSSL') &&
    fault "leaves undefined: $theirs"
exit $status
