# shellcheck shell=bash
# hqctool probe, against servers that the tests start.

# shellcheck source=../json.sh
source "$SOURCE/test/system/json.sh"

probe() {
    hqctool probe -timeout 60 "$@"
}

# probe_json STATUS OPTION...
probe_json() {
    local status=0
    probe -json "${@:2}" >json || status=$?
    assert_equal $status "$1"
}

# start_mock MODE ARGUMENT... runs mock_server.py.
# shellcheck disable=SC2154 # servers.sh sets servers
start_mock() {
    local log=mock${#servers[@]}.log
    requires_programs python3
    in_background "$log" python3 -S "$SOURCE/test/system/mock_server.py" "$@"
    await_server test -s "$log"
    SERVER=$(<"$log")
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

test_groups_of_other_providers() {
    start_server -groups X25519:P-384:HQC128
    prints 'accepts 3 of 3 groups' probe -groups 'x25519, P-384:secp384r1:hqc128:' "$SERVER"
    grep -Eq '^P-384 +0x0018 +accepted +97 B +97 B ' out
    refuses 'accepts 0 of 1 groups' probe -groups X448 "$SERVER"
    assert_lacks out 'fall back'
    refuses 'names no group' probe -groups : "$SERVER"
    openssl_is_at_least 4.0 || # which has no group for TLS 1.2 alone
        refuses 'no key share for TLS 1.3' probe -groups secp224r1 "$SERVER"
}

test_ml_kem() {
    requires_openssl 3.5
    start_server -groups X25519MLKEM768:X25519:X25519HQC128
    probe_json 0 -groups X25519MLKEM768:X25519HQC128 "$SERVER"
    assert_json '[x["code"] for x in r] == [0x11EC, 0xFEC4] and r[0]["client_share"] == 1216' \
        '[x["code"] for x in j["clients"]] == [0x11EC, 0xFEC4, 0x11EC] and not j["warnings"]'
}

test_accepted_is_not_chosen() {
    start_server -groups X25519HQC128:X25519
    prints 'accepts 1 of 1' probe -groups X25519HQC128 "$SERVER"
    grep -Eq '^default +X25519 +no ' out
    grep -Eq '^X25519HQC128:X25519 +X25519HQC128 +no ' out
    assert_has out 'warning: a client that offers default gets X25519, which is not post-quantum' \
        'warning: a client that offers default:X25519HQC128 gets X25519'
    assert_lacks out 'warning: a client that offers X25519HQC128:X25519'
}

test_offers() {
    start_server -groups X25519HQC128:P-384
    probe_json 0 -offer X25519HQC128:X25519 -offer X25519:X25519HQC128 -offer HQC256:P-384 \
        -offer P-384 "$SERVER"
    assert_json '[(x["group"], x["code"], x["retry"]) for x in r] == [("X25519HQC128", 65220, False),
        ("X25519HQC128", 65220, True), ("secp384r1", 24, True), ("secp384r1", 24, False)]' \
        '2273 < r[0]["sent"] < 2273 + 400 and 4465 < r[0]["received"] < 4465 + 1000' \
        'r[1]["sent"] > r[0]["sent"] + 100 and r[0]["offer"] == "X25519HQC128:X25519"' \
        'len(j["warnings"]) == 1 and "HQC256:P-384 gets secp384r1" in j["warnings"][0]'

    probe_json 1 -offer X448 -offer P-384 "$SERVER"
    assert_json 'r[0]["group"] is None and r[0]["error"] == "handshake failure" and not j["ok"]' \
        'r[0]["count"] == 0 and r[1]["count"] == 1 and "error" not in r[1]'
    refuses 'refused: handshake failure' probe -groups X25519HQC128 -offer X448 "$SERVER"
    prints 'a client that offers' probe -offer X25519:X25519HQC128 "$SERVER"
    grep -Eq '^X25519:X25519HQC128 +X25519HQC128 +yes +[0-9]+ B +[0-9]+ B +[0-9.]+ ms$' out
}

# The server's trace shows the groups of each hello. Ours must be those of s_client with no config.
test_default_is_a_stock_client_under_any_config() {
    openssl s_server -help 2>&1 | grep -F -- -trace >/dev/null || skip "s_server cannot trace"
    start_server -trace
    OPENSSL_CONF='' prints 'HTTP/1.0 200 ok' fetch_page -tls1_3
    OPENSSL_CONF=$BUILD/tls.cnf prints default probe -offer default "$SERVER"
    prints 'HTTP/1.0 200 ok' fetch_page # after which the server has traced the probe
    awk '/ClientHello/ { hello++ } /extension_type/ { wanted = /supported_groups/; next }
         wanted && hello < 3 && /\([0-9]+\)$/ { print >("groups" hello) }' server0.log
    assert_has groups1 '(29)'
    diff groups1 groups2
}

test_bad_offers() {
    local offers=()
    refuses "has no group 'HQC512'" probe -offer X25519:HQC512 127.0.0.1:1
    refuses "joined by ':'" probe -offer X25519,HQC128 127.0.0.1:1
    refuses 'the most is 1023' probe -offer "$(printf %02000d 0)" 127.0.0.1:1
    openssl_is_at_least 3.5 ||
        refuses "spells 'hqc128' as 'HQC128'" probe -offer hqc128 127.0.0.1:1
    for _ in {1..33}; do
        offers+=(-offer X25519)
    done
    exits 2 '-offer is given more than 32 times' probe "${offers[@]}" 127.0.0.1:1
    exits 2 '-offer needs LIST after it' probe 127.0.0.1:1 -offer
}

test_count() {
    local count
    start_server -groups HQC128 -naccept 25
    probe_json 0 -offer HQC128 -count 20 "$SERVER"
    assert_json 'r[0]["count"] == 20 and r[0]["chosen"] == {"HQC128": 20}' \
        '(t := r[0]["times_ms"]) == sorted(t) and len(t) == 20 and t[0] > 0
        and r[0]["ms"] == {"p50": t[9], "p90": t[17], "p99": t[19]}'
    prints p99 probe -offer HQC128 -count 2 "$SERVER"
    grep -Eq '^HQC128 +HQC128 .* B( +[0-9.]+ ms){3}$' out
    refuses ', in handshake 4 of 10000' probe -offer HQC128 -count 10000 "$SERVER"
    for count in 0 -1 10001 1.5 1e3 many 18446744073709551617; do
        exits 2 'is not a whole number from 1 to 10000' probe -count $count "$SERVER"
    done
}

test_servers_that_share_an_address() {
    local with_hqc
    start_server -groups X25519HQC128
    with_hqc=$SERVER
    start_server -groups X25519
    start_mock relay "${with_hqc#*:}" "${SERVER#*:}"
    prints 'sometimes gets X25519' probe -offer X25519HQC128:X25519 -count 5 "$SERVER"
    assert_has out 'X25519HQC128 in 3 of 5' 'X25519 in 2 of 5'
}

test_other_revision_under_the_same_code_point() {
    write_config swapped.cnf 'codepoint.HQC128 = 0xFE70' 'codepoint.hqc1 = 0xFEC1'
    OPENSSL_CONF=swapped.cnf start_server -groups X25519:hqc1
    refuses 'bad record MAC: the two ends may speak different revisions of HQC' \
        probe -groups HQC128 "$SERVER"
    probe_json 1 -offer HQC128:X25519 "$SERVER"
    assert_json 'r[0]["group"] is None and "revisions of HQC under the code point 0xFEC1" in r[0]["error"]'
    OPENSSL_CONF=swapped.cnf prints 'accepts 1 of 1' probe -groups hqc1 "$SERVER"
}

test_starttls() {
    local protocol tls
    start_server -groups X25519HQC128:X25519
    tls=${SERVER#*:}
    for protocol in smtp imap postgres; do
        start_mock $protocol "$tls"
        prints 'accepts 1 of 1' probe -starttls ${protocol^^} -groups X25519HQC128 "$SERVER"
        grep -Eq '^X25519HQC128:X25519 +X25519HQC128 ' out
    done
    exits 2 "takes smtp, imap or postgres, not 'pop3'" probe -starttls pop3 "$SERVER"
}

# refuses_after PROTOCOL WORDS MESSAGE: the server says WORDS, with printf's escapes.
refuses_after() {
    printf %b "$2" >words
    refuses "$3" probe -starttls "$1" "$SERVER"
}

test_starttls_refused() {
    start_mock say words
    refuses_after smtp '220 a\r\n250 b\r\n454 no TLS\r\n' "reply to STARTTLS is '454 no TLS', not '220'"
    refuses_after smtp '* OK\r\n' "greeting is '* OK', not '220'"
    refuses_after smtp '220 a\r\n250-b' 'closed the connection before its reply to EHLO'
    refuses_after smtp "220-$(printf %070000d 0)" 'sent over 65536 bytes before TLS'
    refuses_after smtp '220 a\n250 b\n220 c\n250 slipped in\n' 'the answer is not TLS 1.3'
    refuses_after imap '* PREAUTH\r\n' "greeting is '* PREAUTH'"
    refuses_after imap '* OK\r\na BAD what\r\n' "reply to STARTTLS is 'a BAD what'"
    refuses_after postgres N 'has TLS turned off'
    refuses_after postgres E "reply to SSLRequest is 'E'"
    printf '220 ready\r\n' >words
    refuses 'may need -starttls' probe "$SERVER"
    start_server
    refuses 'no greeting in 0.2 s' hqctool probe -timeout 0.2 -starttls smtp "$SERVER"
}

test_server_that_stops_answering() {
    local tls
    start_server -groups X25519:HQC192
    tls=${SERVER#*:}
    printf '421 too many connections\r\n' >busy
    start_mock smtp "$tls" "$tls" "$tls" "$tls" busy
    prints "groups, 1 accepted, 2 not accepted, $(($(all_groups | wc -l) - 3)) not tested" \
        probe -starttls smtp "$SERVER"
    grep -Eq "^X25519HQC128 +0xFEC4 +not tested: the server's greeting is '421 too" out
    start_mock smtp "$tls" "$tls" busy
    refuses '0 accepted, 1 not accepted' probe -starttls smtp "$SERVER"
    assert_lacks out 'accepts 0'
    assert_lacks out 'fall back'
    probe_json 1 -starttls smtp -groups HQC192:HQC128:HQC256 "$SERVER"
    assert_json '[x["tested"] for x in r] == [True, False, False] and "421" in r[2]["error"]'
}

# Hanging up on one hello is that group's result. Hanging up on all is none.
test_server_that_hangs_up() {
    local tls
    start_server -groups X25519:HQC192
    tls=${SERVER#*:}
    : >nothing
    start_mock relay "$tls" nothing "$tls" "$tls" nothing nothing
    refuses '1 accepted, 1 not accepted, 1 not tested' probe -groups HQC128:HQC192:HQC256 "$SERVER"
    grep -Eq '^HQC128 +0xFEC1 +failed: the server closed' out
}

# assert_sent_name NAME HOST [OPTION...]: the server gets that name by SNI, or none if it is empty.
assert_sent_name() {
    start_server -naccept 1 -servername example.org -cert2 cert.pem -key2 key.pem
    prints X25519 probe -offer X25519 "${@:3}" "$2:${SERVER#*:}"
    wait "${servers[-1]}"
    assert_equal "$(sed -n 's/.*Hostname in TLS .*"\(.*\)"/\1/p' "server$((${#servers[@]} - 1)).log")" "$1"
}

test_server_name() {
    local address
    assert_sent_name localhost localhost
    assert_sent_name 1.0x7.example 127.0.0.1 -servername 1.0x7.example.
    for address in 127.0.0.1 127.1 2130706433 0x7F000001 0177.0.0.01; do
        assert_sent_name '' $address
    done
    for address in 127.0.0.1. ::1 '[::ffff:127.0.0.1]'; do
        assert_sent_name '' localhost -servername "$address"
        assert_has out 'SNI cannot hold an address'
    done
    for address in example.org:443 $'b\xc3\xbccher.example' "$(printf a%0300d 0)"; do
        exits 2 "is no host's name" probe -servername "$address" "$SERVER"
    done
}

test_words_of_a_server_stay_text() {
    start_mock say words
    refuses_after smtp '554 %n"\\\x1b[2J\xff\xc3\xa9\xf0\x9f\x94\x91\r\n' '554 %n"\\x1b[2J\xff'
    probe_json 1 -starttls smtp -offer default "$SERVER"
    assert_json '"554 %n\"\\\x1b[2J\ufffd\xe9\U0001f511" in r[0]["error"]'
    assert_lacks json $'\e'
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

# start_talker PAUSE: a server that sends HelloRequests, which a client ignores, for ever.
start_talker() {
    requires_programs python3
    cat >talker.py <<'END'
import contextlib, socket, sys, time

pause = float(sys.argv[1])
record = bytes([22, 3, 3, 0x40, 0]) + bytes(0x4000)
with socket.create_server(("127.0.0.1", 0)) as listener:
    print("%s:%d" % listener.getsockname(), flush=True)
    while True:
        with listener.accept()[0] as client, contextlib.suppress(OSError):
            while True:
                client.sendall(record if pause else 64 * record)
                time.sleep(pause)
END
    in_background talker.log python3 -S talker.py "$1"
    await_server test -s talker.log
    SERVER=$(<talker.log)
}

# timeout(1) only guards against a hang: these servers never stop.
test_server_that_keeps_talking() {
    local pause
    for pause in 0 0.05; do
        start_talker $pause
        refuses 'the server did not finish in 0.5 s' timeout 30 hqctool probe -timeout 0.5 "$SERVER"
    done
}

# The probe is held past its deadline while the server's whole answer arrives. It must read none,
# or a server that never lets its input run dry could keep it for ever.
test_nothing_is_read_after_the_deadline() {
    local status=0
    start_server
    kill -STOP "${servers[0]}"
    in_background out hqctool probe -timeout 2 "$SERVER"
    if await_server hqctool_is_asleep $!; then
        kill -STOP $!
    fi
    kill -CONT "${servers[0]}"
    sleep 2
    kill -CONT $! || true # on a busy machine, it may have given up before it was stopped
    wait $! || status=$?
    assert_equal $status 1
    assert_has out "no TLS handshake with $SERVER: no answer in 2 s"
}

# With a FIFO for /etc/hosts, in namespaces of its own, the resolver waits for ever.
test_look_up_that_never_ends() {
    requires_namespaces --mount --net
    mkfifo hosts
    refuses 'no answer to the look-up of its name in 0.5 s' timeout 30 unshare -r --mount --net \
        sh -c 'mount --bind hosts /etc/hosts && exec hqctool probe -timeout 0.5 localhost:1'
}

test_stopped_server() {
    start_server
    stop_servers
    refuses "cannot connect to $SERVER: Connection refused" probe "$SERVER"
    probe_json 1 -groups HQC128 -offer default "$SERVER"
    assert_json '[(x["group"], x["error"]) for x in r] == 2 * [(None, "Connection refused")]'
}

test_bad_addresses() {
    local address
    exits 2 'needs a server' probe
    for address in localhost :1 localhost:0 localhost:65536 https://localhost/ ::1:1 '[::1' '*:1' a/b:1; do
        exits 2 'is not HOST:PORT' probe "$address"
    done
}
