# shellcheck shell=bash
# Other people's programs, for the suites that run docs/recipes.md. Servers listen on loopback.

PATH=$PATH:/usr/sbin

# blocks PAGE LANGUAGE prints what the page in docs/ has in code blocks of that language.
blocks() {
    sed -n "/^\`\`\`$2\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$SOURCE/docs/$1" | grep .
}

recipe_list() {
    blocks recipes.md list
}

# recipe PROGRAM prints the page's setting for the program's own list.
recipe() {
    grep -F "| $1 |" "$SOURCE/docs/recipes.md" | cut -d'`' -f2 | sed "s|LIST|$(recipe_list)|"
}

# Runs the page's commands for one service, with ./openssl.cnf for a system's file that has a policy.
use_service_config() {
    { debian_config && printf '%s\n' 'openssl_init::ssl_conf = ssl' 'ssl::system_default = tls' \
        'tls::Ciphersuites = TLS_CHACHA20_POLY1305_SHA256'; } >openssl.cnf
    blocks recipes.md bash | sed "s|sudo ||; s|/etc/ssl|$PWD|g" | bash -e
    export OPENSSL_CONF=$PWD/service.cnf
}

# run_on_our_openssl FILE makes a program or library of the system's use this build's OpenSSL, as
# it would after an upgrade. That is possible within a major version.
run_on_our_openssl() {
    local crypto
    crypto=$(libcrypto_of "$BUILD/hqctool")
    mkdir -p libraries
    ln -sf "${crypto%/*}"/lib{crypto,ssl}.so.* libraries
    export LD_LIBRARY_PATH=$PWD/libraries
    requires_same_openssl_as "$1"
}

# uses PROGRAM
uses() {
    requires_programs "$1"
    run_on_our_openssl "$(command -v "$1")"
}

# start_program TEMPLATE COMMAND... runs a server that cannot pick a port itself. Once it has bound
# one, it writes server.pid or $pid_file, or else logs $listening. Its config, server.conf, is
# TEMPLATE with ADDRESS or PORT set.
start_program() {
    local pid_file=${pid_file:-server.pid}
    local has_bound=(test -s "$pid_file")
    [[ -z ${listening-} ]] || has_bound=(grep -qF "$listening" server.log)
    make_server_certificate
    for _ in 1 2 3 4 5; do
        SERVER=127.0.0.1:$((20000 + RANDOM % 12000))
        sed "s/ADDRESS/$SERVER/g; s/PORT/${SERVER#*:}/" <<<"$1" >server.conf
        rm -f "$pid_file"
        in_background server.log "${@:2}"
        await_server "${has_bound[@]}" && return
    done
    fail "$2 did not start: $(cat server.log)"
}

# assert_group CODE-POINT OPTION...: s_client completes a handshake over that group. The line of
# the key share is the first of a hex dump, in which the group is the first two bytes.
assert_group() {
    prints 'Verification: OK' timeout 60 openssl s_client -connect "$SERVER" -CAfile cert.pem \
        -tlsextdebug "${@:2}" </dev/null
    assert_equal "$(awk '/"key share"/ { getline; code = $3 $4 } END { print code }' out)" "$1"
}

# The group that two stock programs on this OpenSSL agree on.
stock_group() {
    if openssl_is_at_least 3.5; then echo 11ec; else echo 001d; fi
}

# assert_serves_every_client [OPTION...]: the server takes HQC, and has lost none of its other clients.
# shellcheck disable=SC2120 # most servers need no options
assert_serves_every_client() {
    OPENSSL_CONF=$BUILD/tls.cnf assert_group fec4 "$@"
    OPENSSL_CONF='' assert_group "$(stock_group)" "$@"
    OPENSSL_CONF='' assert_group 0019 -groups P-521 "$@"
}

# assert_reaches_every_server COMMAND...: the client, given a port, prefers HQC and has lost none
# of its other servers.
assert_reaches_every_server() {
    assert_client_gets fec4 "$(recipe_list)" "$@"
    assert_client_gets 0019 P-521 "$@"
    if openssl_is_at_least 3.5 && [[ ${CLIENT_RELEASE-} != 3.[0-4] ]]; then
        assert_client_gets 11ec X25519MLKEM768:X25519 "$@"
    fi
}

# assert_client_gets CODE-POINT SERVER-LIST COMMAND... reads the group from the server's last
# ServerHello, in which the key share is extension 0x33: its length comes next, and then the group.
assert_client_gets() {
    local hello
    OPENSSL_CONF=$BUILD/openssl.cnf start_server -groups "$2" -msg -msgfile "messages.$1" -naccept 1
    prints 'Ciphers supported' timeout 60 "${@:3}" "${SERVER#*:}"
    wait $! # the server
    hello=$(awk '/^(>>>|<<<)/ { keep = /ServerHello/; if (keep) text = ""; next }
                 keep { text = text $0 } END { print text }' "messages.$1" | tr -d ' ')
    [[ $hello =~ 002b000203040033....(....) ]] || fail "the server sent no key share"
    assert_equal "${BASH_REMATCH[1]}" "$1"
}
