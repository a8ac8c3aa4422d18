# shellcheck shell=bash
# The system's nginx, on the example config and on docs/recipes.md.

# shellcheck source=../programs.sh
source "$SOURCE/test/system/programs.sh"

start_example() {
    uses nginx
    OPENSSL_CONF=$BUILD/tls.cnf start_nginx
}

start_nginx_for_curl() {
    uses curl
    start_example
    CURL=(curl -q --silent --show-error --fail --noproxy '*' --cacert cert.pem)
}

test_example() {
    start_example
    assert_serves_every_client
}

test_recipe() {
    uses nginx
    recipe nginx >recipe.conf
    start_nginx 's/ssl_ecdh_curve .*/include recipe.conf;/'
    assert_serves_every_client
    openssl_is_at_least 3.3 ||
        OPENSSL_CONF='' refuses SSL_CTX_set1_curves_list nginx -t -p "$PWD" -c nginx.conf
    use_service_config
    stop_servers
    start_nginx
    assert_serves_every_client
    assert_size nginx.log 0
}

# The page's commands, in a stand-in for the clone, and on a port that was free a moment ago.
test_curl_from_a_clone() {
    start_nginx_for_curl
    stop_servers
    mkdir -p docs/examples
    cp nginx.conf docs/examples
    ln -s "$BUILD" build
    blocks recipes.md sh | sed "s/127.0.0.1:8443/$SERVER/" >commands.sh
    no_proxy='*' CURL_HOME=$PWD prints 'TLSv1.3 over group 0xfec4' timeout 60 bash commands.sh
}

# start_two_hosts DEFAULT-LIST NAMED-LIST: the second server answers to the name `second`.
start_two_hosts() {
    uses nginx
    start_program "daemon off; pid server.pid; error_log stderr; events {}
        http {
            $(grep _temp_path "$SOURCE/docs/examples/nginx.conf")
            access_log off;
            ssl_certificate cert.pem; ssl_certificate_key key.pem; ssl_protocols TLSv1.3;
            server { listen ADDRESS ssl default_server; ssl_ecdh_curve $1; }
            server {
                listen ADDRESS ssl; ssl_ecdh_curve $2;
                server_name second; return 200 'the second host';
            }
        }" nginx -p "$PWD" -c server.conf
}

assert_second_host_has() {
    local client=(-servername second -groups X25519HQC128:X25519)
    prints 'the second host' timeout 60 openssl s_client -connect "$SERVER" -quiet "${client[@]}" \
        <<<$'GET / HTTP/1.0\r\nHost: second\r\n\r'
    assert_group "$1" "${client[@]}"
}

test_default_server_decides_for_name_based_hosts() {
    start_two_hosts X25519 X25519HQC128
    assert_second_host_has 001d
    start_two_hosts X25519HQC128 X25519
    assert_second_host_has fec4
}

# upgrade_binary [SED-SCRIPT] starts the example, and has a new master take over from it. nginx
# starts itself again by its path, and knows that it has done so only as a daemon.
upgrade_binary() {
    local old
    uses nginx
    OPENSSL_CONF=$BUILD/tls.cnf start_nginx "${1-}"
    stop_servers
    sed -i '/^daemon off/d; s/^error_log .*/error_log error.log;/' nginx.conf
    OPENSSL_CONF=$BUILD/tls.cnf "$(command -v nginx)" -p "$PWD" -c nginx.conf
    until [[ -s nginx.pid ]]; do sleep 0.02; done
    old=$(cat nginx.pid)
    servers+=("$old")
    assert_group fec4 -groups X25519HQC128:X25519

    kill -USR2 "$old"
    await_server test -s nginx.pid.oldbin -a -s nginx.pid || fail "$(cat error.log)"
    servers[-1]=$(cat nginx.pid)
    kill -QUIT "$old"
    await_server test ! -e nginx.pid.oldbin
}

test_binary_upgrade() {
    upgrade_binary
    assert_group fec4 -groups X25519HQC128:X25519
}

test_binary_upgrade_loses_hqc_without_env() {
    upgrade_binary '/^env OPENSSL_CONF/d'
    assert_group 001d -groups X25519HQC128:X25519
}

# The reason that doctor exists.
test_silent_fallback_is_caught() {
    start_nginx_for_curl
    write_config openssl.cnf 'module = /nowhere/hqc.so'
    sed "s|$BUILD|$PWD|" "$BUILD/tls.cnf" >tls.cnf
    export OPENSSL_CONF=$PWD/tls.cnf
    prints 'over group' "${CURL[@]}" "https://$SERVER/"
    assert_lacks out 0xfec4
    refuses 'cannot read /nowhere/hqc.so' hqctool doctor
}

test_probe() {
    uses nginx
    start_nginx 's/ssl_ecdh_curve .*/ssl_ecdh_curve X25519HQC128:HQC256:X25519;/'
    prints 'accepts 2 of' hqctool probe -timeout 60 "$SERVER"
}

# load COUNT: that many full handshakes from each of 50 clients at once.
load() {
    seq 50 | xargs -P 50 -I{} "${CURL[@]}" --curves X25519HQC128 --no-sessionid \
        --header 'Connection: close' "https://$SERVER/{}/[1-$1]" >>pages
}

worker_kilobytes() {
    awk '/^RssAnon/ { print $2 }' "/proc/$(pgrep -P "$(cat nginx.pid)")/status"
}

# The heap grows until all 50 clients have once been in a handshake together, so some is allowed.
# One leaked key for each handshake would be several times as much.
test_load() {
    local rounds=5 allowance=4096 sizes=()
    local each=$((${HQC_TEST_HANDSHAKES:-1000} / 50 / rounds))
    ((each > 0)) || fail "HQC_TEST_HANDSHAKES must be at least $((50 * rounds))"
    requires_programs pgrep
    start_nginx_for_curl
    while ((${#sizes[@]} < rounds)); do
        load "$each"
        sizes+=("$(worker_kilobytes)")
    done

    echo "nginx's worker, in kB after each $((50 * each)) handshakes: ${sizes[*]}"
    assert_equal "$(grep -c 'group 0xfec4$' pages)" $((50 * each * rounds))
    assert_size nginx.log 0
    ((sizes[0] > 0 && sizes[-1] > 0 && sizes[-1] - sizes[0] < allowance))
}
