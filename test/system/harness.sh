#!/usr/bin/env bash
# Usage: harness.sh BUILD SUITE NAME
# Runs test_NAME of suites/SUITE.sh in a scratch folder, with BUILD's module loaded by config.
# Any command that fails, even in a subshell, fails the test. SUITE may be a file's absolute path.
# These variables turn more tests on:
#
#   HQC_TEST_OTHER_OPENSSL   openssl programs of other releases, joined by ':'
#   HQC_TEST_OQS_PROVIDER    the path of an oqsprovider.so built for this OpenSSL
#   HQC_TEST_ALL             also build a fresh clone, and fail if a program such as nginx is missing
#   HQC_TEST_HANDSHAKES      the size of the load test
set -Eeuo pipefail
shopt -s inherit_errexit

here=$(dirname "$(realpath "$0")")
export BUILD=$1 SOURCE=${here%/test/system}
export PATH=$BUILD/test/system/bin:$PATH OPENSSL_CONF=$BUILD/openssl.cnf LC_ALL=C
unset OPENSSL_MODULES

# Verdicts are files, since a subshell's status is easily lost, and any program may exit with 77.
note_failure() {
    echo "FAILED: $*" >&2
    : >"$verdicts/failed"
}

fail() {
    note_failure "$@"
    exit 1
}

skip() {
    echo "skipped: $*"
    : >"$verdicts/skipped"
    exit 77
}

# The major and minor version of an openssl program, as in "3.0".
release_of() {
    OPENSSL_CONF='' "$1" version | sed -E 's/^OpenSSL ([0-9]+\.[0-9]+).*/\1/'
}

openssl_is_at_least() {
    local release
    release=$(release_of openssl)
    [[ $release =~ ^[0-9]+\.[0-9]+$ ]] || fail "openssl gives no version"
    printf '%s\n' "$1" "$release" | sort --version-sort --check=quiet
}

requires_openssl() {
    openssl_is_at_least "$1" || skip "this needs OpenSSL $1"
}

requires_programs() {
    local program
    for program; do
        command -v "$program" >/dev/null && continue
        [[ -z ${HQC_TEST_ALL-} ]] || fail "$program is not installed"
        skip "$program is not installed"
    done
}

# requires_namespaces UNSHARE-OPTION...
requires_namespaces() {
    unshare --map-root-user "$@" true 2>/dev/null || skip "this cannot run 'unshare $*'"
}

libcrypto_of() {
    ldd "$1" | awk '/libcrypto/ { print $3 }' | xargs -r realpath
}

requires_same_openssl_as() {
    local ours
    ours=$(libcrypto_of "$BUILD/hqctool")
    [[ -n $ours && $(libcrypto_of "$1") == "$ours" ]] ||
        skip "$1 uses another OpenSSL than this build"
}

assert_equal() {
    [[ $1 == "$2" ]] || fail "got '$1', expected '$2'"
}

# assert_has FILE TEXT...
assert_has() {
    local text
    (($# > 1)) || fail "nothing to look for in $1"
    for text in "${@:2}"; do
        [[ -n $text ]] || fail "nothing to look for in $1"
        grep -qF -- "$text" "$1" || fail "no '$text' in $1:"$'\n'"$(cat "$1")"
    done
}

assert_lacks() {
    [[ -f $1 ]] || fail "there is no $1"
    ! grep -qF -- "$2" "$1" || fail "'$2' is in $1:"$'\n'"$(cat "$1")"
}

assert_size() {
    assert_equal "$(stat -c %s "$1")" "$2"
}

# prints TEXT COMMAND...: it succeeds and prints TEXT. All that it printed is left in `out`.
prints() {
    "${@:2}" >out 2>&1 || fail "'${*:2}' failed:"$'\n'"$(cat out)"
    assert_has out "$1"
}

# exits STATUS TEXT COMMAND...: the same for a failure. A crash has another status.
exits() {
    local status=0
    "${@:3}" >out 2>&1 || status=$?
    ((status == $1)) || fail "'${*:3}' exited with $status, not $1:"$'\n'"$(cat out)"
    assert_has out "$2"
}

refuses() {
    exits 1 "$@"
}

# make_key NAME [ALGORITHM] writes NAME.pem and NAME.pub.
make_key() {
    openssl genpkey -algorithm "${2:-HQC-128}" -out "$1.pem"
    openssl pkey -in "$1.pem" -pubout -out "$1.pub"
}

# certify NAME writes NAME.crt for the key NAME.pub, signed by a new ca.crt. It loads the module
# by flags, so that a test's own config does not matter.
certify() {
    local providers=(-provider-path "$BUILD" -provider hqc -provider default)
    openssl req -x509 -newkey ed25519 -noenc -subj /CN=CA -config /dev/null -keyout ca.pem \
        -out ca.crt -addext basicConstraints=critical,CA:true 2>/dev/null
    OPENSSL_CONF='' openssl x509 "${providers[@]}" -new -subj "/CN=$1" -force_pubkey "$1.pub" \
        -CA ca.crt -CAkey ca.pem -out "$1.crt"
}

# assert_exchange PUBLIC PRIVATE [DECAP-OPTION...]: the two files are halves of one key.
assert_exchange() {
    hqctool encap -inkey "$1" -out exchange.ct -secret exchange.sent
    hqctool decap -inkey "$2" -in exchange.ct -secret exchange.received "${@:3}"
    assert_size exchange.sent 32
    cmp exchange.sent exchange.received
}

# The age-plugin-hqc in PATH finds the module, and opens a stored file's stanza. This needs no age.
assert_age_opens_sample() {
    local sample=$SOURCE/test/data/age/HQC192-X25519
    {
        printf -- '-> add-identity %s\n\n' "$(cat "$sample.identity")"
        sed '1d; 2s/->/-> recipient-stanza 0/; /^--- /,$d' "$sample.age"
        printf -- '-> done\n\n-> ok\n\n'
    } | prints 'file-key 0' age-plugin-hqc --age-plugin=identity-v1
}

# write_config FILE [LINE...] writes a config that loads the module, with these lines in its section.
write_config() {
    sed "s|@module_path@|$BUILD/hqc.so|" "$SOURCE/docs/examples/openssl.cnf.in" >"$1"
    printf '%s\n' "${@:2}" >>"$1"
}

finish() {
    local status=1
    ((BASHPID == $$)) || return 0 # a child that is killed just after the fork still has this trap
    stop_servers
    [[ ! -e $verdicts/ended ]] || status=0
    [[ ! -e $verdicts/skipped ]] || status=77
    [[ ! -e $verdicts/failed ]] || status=1
    rm -rf "$scratch" "$verdicts"
    exit "$status"
}

# shellcheck source=servers.sh
source "$here/servers.sh"
# shellcheck source=configs.sh
source "$here/configs.sh"
[[ $2 == /* ]] && suite=$2 || suite=$here/suites/$2.sh
# shellcheck source=/dev/null
source "$suite"

scratch=$(mktemp -d) verdicts=$(mktemp -d)
trap finish EXIT
trap 'note_failure "${BASH_SOURCE[0]##*/}:$LINENO: $BASH_COMMAND"' ERR
cd "$scratch"
export CCACHE_BASEDIR=$scratch # where ccache is in use, a fresh clone then shares our objects
"test_$3" </dev/null
: >"$verdicts/ended"
