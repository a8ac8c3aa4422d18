# shellcheck shell=bash
# TLS servers on loopback, and clients for them. Starting a server sets SERVER to its address.

servers=()

# A line for each group that this OpenSSL should have: its name, its code point, and the bytes in
# the client's and the server's share. They are the sums of the parts' sizes.
all_groups() {
    cat <<'END'
HQC128 fec1 2241 4433
HQC192 fec2 4514 8978
HQC256 fec3 7237 14421
X25519HQC128 fec4 2273 4465
SecP256r1HQC128 fec5 2306 4498
X25519HQC192 fec6 4546 9010
X448HQC192 fec7 4570 9034
SecP384r1HQC192 fec8 4611 9075
SecP521r1HQC256 fec9 7370 14554
X448HQC256 fecb 7293 14477
hqc1 fe33 2241 4433
p256_hqc1 fe34 2306 4498
x25519_hqc1 fe35 2273 4465
hqc3 fe36 4514 8978
p384_hqc3 fe37 4611 9075
x448_hqc3 fe38 4570 9034
hqc5 fe39 7237 14421
p521_hqc5 fe3a 7370 14554
END
    if openssl_is_at_least 3.5; then
        echo X25519MLKEM768HQC192 feca 5730 10098
    fi
}

# Joins the groups on standard input into a list for -groups.
group_list() {
    cut -d' ' -f1 | paste -sd:
}

make_server_certificate() {
    [[ -f cert.pem ]] ||
        openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -subj /CN=localhost \
            -addext subjectAltName=IP:127.0.0.1 -config /dev/null -keyout key.pem -out cert.pem \
            2>/dev/null
}

# in_background LOG COMMAND... starts a process that ends with the test. LOG is emptied before the
# fork: if the child did that, a wait on LOG could still match what an earlier process wrote.
in_background() {
    : >"$1"
    "${@:2}" >>"$1" 2>&1 &
    servers+=($!)
}

# await_server COMMAND... waits for it to succeed, and fails if the newest server exits first.
await_server() {
    until "$@"; do
        kill -0 "${servers[-1]}" 2>/dev/null || return 1
        sleep 0.02
    done
}

# hqctool_is_asleep PID: it waits for a pipe or a socket.
hqctool_is_asleep() {
    [[ $(cut -d' ' -f2,3 "/proc/$1/stat") == '(hqctool) S' ]]
}

# start_server OPTION... runs s_server, of the program in SERVER_OPENSSL if that is set.
start_server() {
    local log=server${#servers[@]}.log
    make_server_certificate
    in_background "$log" "${SERVER_OPENSSL:-openssl}" s_server -accept 127.0.0.1:0 -cert cert.pem \
        -key key.pem -www -no-CAfile "$@"
    await_server grep -q '^ACCEPT .*:[0-9]' "$log" || fail "s_server did not start: $(cat "$log")"
    SERVER=$(sed -n 's/^ACCEPT //p' "$log")
}

# start_nginx [SED-SCRIPT] runs the example config, so edited. nginx cannot pick a port itself.
start_nginx() {
    PATH=$PATH:/usr/sbin
    requires_programs nginx
    requires_same_openssl_as "$(command -v nginx)"
    make_server_certificate
    for _ in 1 2 3 4 5; do
        SERVER=127.0.0.1:$((20000 + RANDOM % 12000))
        sed -e "s/127.0.0.1:8443/$SERVER/" -e "${1-}" "$SOURCE/docs/examples/nginx.conf" >nginx.conf
        in_background nginx.log nginx -p "$PWD" -c nginx.conf
        await_server test -s nginx.pid && return
    done
    fail "nginx did not start: $(cat nginx.log)"
}

stop_servers() {
    ((${#servers[@]})) || return 0
    kill "${servers[@]}" 2>/dev/null || true
    wait
    servers=() # the system may give their ids to other processes
}

# fetch_page OPTION... runs s_client, of the program in CLIENT_OPENSSL if that is set.
fetch_page() {
    "${CLIENT_OPENSSL:-openssl}" s_client -connect "$SERVER" -CAfile cert.pem -verify_return_error \
        -tlsextdebug -ign_eof "$@" <<<$'GET / HTTP/1.0\r\n\r'
}

# assert_handshake CODE-POINT OPTION...: a page arrives, over the group of that code point.
assert_handshake() {
    prints 'HTTP/1.0 200 ok' fetch_page "${@:2}"
    assert_equal "$(awk '/"key share"/ { getline; code = $3 $4 } END { print code }' out)" "$1"
}

# assert_each_group GROUPS [OPTION...], for lines of all_groups and a server that has them all.
assert_each_group() {
    local name code server_share
    [[ -n $1 ]] || fail "no groups to try"
    while read -r name code _ server_share; do
        assert_handshake "$code" -groups "$name" "${@:2}"
        assert_has out "\"key share\" (id=51), len=$((4 + server_share))"
    done <<<"$1"
}
