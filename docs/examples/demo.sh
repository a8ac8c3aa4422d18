#!/usr/bin/env bash
# A tour of the provider, which "./run demo" starts. It needs OPENSSL_CONF, and the build in PATH.
set -euo pipefail

bold='' plain='' server=''
[[ -t 1 && -z ${NO_COLOR-} ]] && bold=$'\e[1m' plain=$'\e[0m'

explain() {
    printf '\n%s# %s%s\n' "$bold" "$*" "$plain"
}

show() {
    echo "\$ $*"
    "$@"
}

make_key() {
    explain "Alice makes a key of HQC and X25519 together, and publishes its public half."
    show openssl genpkey -algorithm HQC192-X25519 -out alice.pem
    show openssl pkey -in alice.pem -pubout -out alice.pub
    show cat alice.pem
}

exchange_secret() {
    local encap=(openssl pkeyutl -encap) decap=(openssl pkeyutl -decap)

    explain "Bob encapsulates a secret to it, and Alice recovers it from his ciphertext."
    if [[ $(openssl pkeyutl -help 2>&1) != *-encap* ]]; then
        echo "# This OpenSSL has no 'pkeyutl -encap', so hqctool stands in, with the same options."
        encap=(hqctool encap) decap=(hqctool decap)
    fi
    show "${encap[@]}" -pubin -inkey alice.pub -out ciphertext.bin -secret bob.secret
    show "${decap[@]}" -inkey alice.pem -in ciphertext.bin -secret alice.secret
    show openssl base64 -in bob.secret
    show openssl base64 -in alice.secret
    cmp bob.secret alice.secret
}

encrypt_file() {
    explain "Bob encrypts a file to that key with age, which runs our plugin, and Alice opens it."
    if ! command -v age >/dev/null; then
        echo "# This needs age, which is not installed: see https://age-encryption.org."
        return
    fi
    echo 'Meet at noon.' >letter.txt
    show hqctool age -inkey alice.pub -pubout -out alice.recipient
    show age -R alice.recipient -o letter.age letter.txt
    show hqctool age -inkey alice.pem -out alice.identity
    show age -d -i alice.identity letter.age
}

# Sets `address`. The server takes a free port, and says which.
start_server() {
    local command=(openssl s_server -accept 127.0.0.1:0 -cert server.pem -groups X25519HQC128 -www)

    show openssl req -x509 -newkey ed25519 -noenc -subj /CN=localhost \
        -keyout server.pem -out server.pem 2>req.log || { cat req.log >&2 && return 1; }
    echo "\$ ${command[*]} &"
    : >server.log
    "${command[@]}" >>server.log 2>&1 &
    server=$!
    until address=$(grep -Eom1 '127\.0\.0\.1:[0-9]+$' server.log); do
        kill -0 "$server" 2>/dev/null || { cat server.log >&2 && return 1; }
        sleep 0.05
    done
}

shake_hands() {
    explain "A TLS 1.3 handshake on loopback, over the hybrid group X25519HQC128."
    start_server
    show openssl s_client -connect "$address" -groups X25519HQC128 -CAfile server.pem \
        -servername localhost -brief </dev/null 2>&1
    explain "Not every s_client names the group, but hqctool does. This server takes no other."
    show hqctool probe -groups X25519HQC128 "$address"
}

scratch=$(mktemp -d)
trap '[[ -z $server ]] || { kill "$server" && wait "$server"; } 2>/dev/null || true; rm -rf "$scratch"' EXIT
cd "$scratch"

explain "One variable loads the provider into any program that uses OpenSSL."
printf '$ export OPENSSL_CONF=%q\n' "$OPENSSL_CONF"
make_key
exchange_secret
encrypt_file
shake_hands
explain "One command turns HQC on for a whole machine. Here it shows its lines for an empty config."
: >machine.cnf
show hqctool enable -config machine.cnf -dry-run
explain "How fast it is on this machine."
show hqctool speed
