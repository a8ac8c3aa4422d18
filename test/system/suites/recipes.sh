# shellcheck shell=bash
# docs/recipes.md, with the system's programs. nginx has a suite of its own.

# shellcheck source=../programs.sh
source "$SOURCE/test/system/programs.sh"

# start_haproxy GLOBAL-LINE
start_haproxy() {
    uses haproxy
    make_server_certificate
    cat cert.pem key.pem >both.pem
    start_program "global
        maxconn 100
        $1
        frontend web
        mode http
        timeout client 60s
        bind ADDRESS ssl crt both.pem
        http-request return status 200" haproxy -W -db -f server.conf -p server.pid
}

test_haproxy() {
    start_haproxy "$(recipe HAProxy)"
    assert_serves_every_client
    use_service_config
    start_haproxy ''
    assert_serves_every_client
    assert_has out 'Cipher is TLS_CHACHA20_POLY1305_SHA256'
}

# start_apache LINE
start_apache() {
    local modules=/usr/lib/apache2/modules
    requires_programs apache2
    run_on_our_openssl $modules/mod_ssl.so
    start_program "LoadModule mpm_event_module $modules/mod_mpm_event.so
        LoadModule ssl_module $modules/mod_ssl.so
        ServerName localhost
        Listen ADDRESS
        PidFile server.pid
        ErrorLog server.log
        SSLEngine on
        SSLCertificateFile cert.pem
        SSLCertificateKeyFile key.pem
        $1" apache2 -X -d "$PWD" -f server.conf
}

test_apache() {
    start_apache "$(recipe Apache)"
    assert_serves_every_client
    use_service_config
    start_apache ''
    assert_serves_every_client
}

# start_stunnel LINE
start_stunnel() {
    uses stunnel4
    start_program "foreground = yes
        syslog = no
        pid = $PWD/server.pid
        [echo]
        accept = ADDRESS
        exec = /bin/cat
        cert = cert.pem
        key = key.pem
        $1" stunnel4 server.conf
}

test_stunnel() {
    start_stunnel "$(recipe stunnel)"
    assert_serves_every_client
}

test_stunnel_ignores_the_configs_list() {
    export OPENSSL_CONF=$BUILD/tls.cnf
    start_stunnel ''
    assert_group 001d -groups X25519HQC128:X25519
}

# start_postfix LINES runs the master and smtpd alone, from wherever the package is unpacked.
start_postfix() {
    local programs
    ((EUID == 0)) || skip "Postfix runs only as root"
    requires_programs postfix
    programs=$(dirname "$(command -v postfix)")/../lib/postfix
    run_on_our_openssl "$programs/libpostfix-tls.so"
    chmod 755 .
    mkdir -p postfix/{private,public,pid,data}
    chown daemon postfix/{private,public,data}
    printf '%s\n' 'compatibility_level = 3.6' 'myhostname = mail.example.org' \
        'mail_owner = daemon' 'setgid_group = bin' "queue_directory = $PWD/postfix" \
        "data_directory = $PWD/postfix/data" "meta_directory = $PWD/postfix" \
        "daemon_directory = $programs/sbin" 'import_environment = MAIL_CONFIG LD_LIBRARY_PATH' \
        'maillog_file = /dev/stdout' 'alias_maps =' 'local_recipient_maps =' 'smtpd_tls_security_level = may' \
        'smtpd_helo_restrictions = reject_non_fqdn_helo_hostname' 'smtpd_delay_reject = no' \
        "smtpd_tls_chain_files = $PWD/key.pem $PWD/cert.pem" "$1" >postfix/main.cf
    touch -d '1 minute ago' postfix/main.cf # Postfix waits for a new file to settle
    ln -sf ../server.conf postfix/master.cf
    LD_LIBRARY_PATH+=:$programs pid_file=postfix/pid/master.pid start_program 'ADDRESS inet n - n - - smtpd
tlsmgr unix - - n - 1 tlsmgr
postlog unix-dgram n - n - 1 postlogd' "$programs/sbin/master" -s -c "$PWD/postfix"
}

test_postfix() {
    use_service_config
    start_postfix "$(blocks recipes.md postfix | sed "s|/etc/ssl|$PWD|; s|LIST|$(recipe_list)|")"
    prints 'accepts 1 of 1' hqctool probe -timeout 60 -starttls smtp -groups X25519HQC128 "$SERVER"
    assert_serves_every_client -starttls smtp -name mail.example.org
}

test_postfix_ignores_the_configs_list() {
    use_service_config
    start_postfix "tls_config_file = $OPENSSL_CONF"
    assert_group 001d -groups X25519HQC128:X25519 -starttls smtp -name mail.example.org
}

# openvpn_connects SERVER-LINE CLIENT-LINE leaves the client's log in `out`. It needs no tunnel.
openvpn_connects() {
    local both=(--dev null --ca cert.pem --cert cert.pem --key key.pem --verb 3)
    listening='Listening for incoming' start_program "$1
        local 127.0.0.1
        lport PORT
        proto tcp-server
        tls-server
        dh none" openvpn "${both[@]}" --config server.conf
    printf '%s\n' "$2" "remote ${SERVER/:/ } tcp-client" tls-client >client.conf
    in_background out openvpn "${both[@]}" --config client.conf
    await_server grep -Eq 'Control Channel:|TLS Error|Connection reset' out
    stop_servers
}

# On OpenSSL 3.0 its log does not name a provider's group, so one end allows nothing else.
test_openvpn() {
    local only_hqc='tls-groups X25519HQC128' connected='Control Channel: TLSv1.3'
    uses openvpn
    openvpn_connects "$(recipe OpenVPN)" "$only_hqc"
    assert_has out "$connected"
    openvpn_connects "$(recipe OpenVPN)" 'tls-groups P-521'
    assert_has out "$connected"
    openvpn_connects "$only_hqc" ''
    assert_lacks out "$connected"
    assert_has server.log 'no suitable key share'
    use_service_config
    openvpn_connects "$only_hqc" ''
    assert_has out "$connected"
    openvpn_connects '' "$only_hqc"
    assert_has out "$connected"
}

# Node may have its own OpenSSL, whose release goes into CLIENT_RELEASE.
uses_node() {
    local ours
    requires_programs node
    [[ -z $(libcrypto_of "$(command -v node)") ]] || uses node
    ours=$(release_of openssl)
    CLIENT_RELEASE=$(OPENSSL_CONF='' node -p process.versions.openssl | cut -d. -f1,2)
    [[ ${CLIENT_RELEASE%.*} == "${ours%.*}" ]] || skip "node has OpenSSL $CLIENT_RELEASE"
    recipe Node >program.js
}

test_node_server() {
    uses_node
    cat >>program.js <<'END'
const fs = require("fs");
const [host, port] = fs.readFileSync("server.conf", "ascii").trim().split(":");
const identity = { key: fs.readFileSync("key.pem"), cert: fs.readFileSync("cert.pem") };
require("https")
    .createServer({ ...options, ...identity })
    .listen(port, host, () => fs.writeFileSync("server.pid", `${process.pid}`));
END
    start_program ADDRESS node program.js
    OPENSSL_CONF=$BUILD/tls.cnf assert_group fec4
    assert_group 0019 -groups P-521
    [[ $CLIENT_RELEASE == 3.[0-4] ]] || OPENSSL_CONF='' assert_group "$(stock_group)"
}

test_node_client() {
    uses_node
    cat >>program.js <<'END'
const server = { host: "127.0.0.1", port: process.argv[2], ca: require("fs").readFileSync("cert.pem") };
require("https").get({ ...options, ...server }, (page) => page.pipe(process.stdout));
END
    assert_reaches_every_server node program.js
    [[ $CLIENT_RELEASE != 3.[0-4] ]] || ! openssl_is_at_least 3.3 || return 0
    use_service_config
    sed -i '1s/{.*}/{}/' program.js
    assert_reaches_every_server node --openssl-shared-config program.js
}

test_curl() {
    uses curl
    export no_proxy='*' CURL_CA_BUNDLE=cert.pem CURL_HOME=$PWD
    # shellcheck disable=SC2016 # the recipe's script expands it
    recipe curl | sed 's/8443/$1/' >recipe.sh
    assert_reaches_every_server bash recipe.sh
    sed -i "s/--curves '[^']*'//" recipe.sh
    use_service_config
    assert_reaches_every_server bash recipe.sh
}

test_python() {
    requires_programs python3
    run_on_our_openssl "$(python3 -c 'import _ssl; print(_ssl.__file__)')"
    export no_proxy='*'
    use_service_config
    { echo 'import sys' && blocks recipes.md python | sed 's|8443/"|" + sys.argv[1]|'; } >recipe.py
    assert_reaches_every_server python3 recipe.py
}
