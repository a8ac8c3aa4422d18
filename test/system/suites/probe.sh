# shellcheck shell=bash
# hqctool probe, against servers that the tests start.

probe() {
    hqctool probe -timeout 60 "$@"
}

test_every_group_with_its_sizes() {
    start_server -groups "$(all_groups | group_list)"
    OPENSSL_CONF='' prints "accepts $(all_groups | wc -l) of" probe "$SERVER"
    awk '$3 == "accepted" { print $1, tolower(substr($2, 3)), $4, $6 }' out | sort >found
    all_groups | sort | diff - found
}

test_some_groups() {
    start_server -groups X25519:HQC192:x25519_hqc1
    prints 'accepts 2 of' probe "localhost:${SERVER#*:}"
    grep -Eq '^\(classical\) +0x001D +accepted +32 B +32 B +[0-9.]+ ms$' out
    grep -Eq '^HQC128 +0xFEC1 +refused: handshake failure$' out
    prints 'accepts 2 of 2' probe -groups HQC-192:x25519_hqc1 "$SERVER"
    refuses 'accepts 1 of 2' probe -groups HQC192:HQC256 "$SERVER"
    refuses "'HQC512' is not one of our groups" probe -groups HQC512 "$SERVER"
}

test_server_without_hqc() {
    OPENSSL_CONF='' start_server
    refuses 'accepts 0 of' probe "$SERVER"
    assert_has out 'fall back to a classical group'
}

test_server_without_tls_1_3() {
    start_server -tls1_2
    refuses 'does not speak TLS 1.3' probe "$SERVER"
}

test_server_without_tls() {
    start_nginx 's/ ssl;/;/'
    refuses 'the answer is not TLS 1.3' probe "$SERVER"
}

# s_server serves one client at a time, so an idle one keeps it from answering.
test_silent_server() {
    start_server
    exec 7<>"/dev/tcp/${SERVER/://}"
    refuses 'no answer in 0.5 s' hqctool probe -timeout 0.5 "$SERVER"
}

test_stopped_server() {
    start_server
    stop_servers
    refuses "cannot connect to $SERVER: Connection refused" probe "$SERVER"
}

test_bad_addresses() {
    local address
    exits 2 'needs a server' probe
    for address in localhost :1 localhost:0 localhost:65536 https://localhost/ ::1:1 '[::1'; do
        exits 2 'is not HOST:PORT' probe "$address"
    done
}
