# shellcheck shell=bash
# Configs as machines have them, and what real clients and servers negotiate under them.

# The lines that matter of the file that Debian 12 ships.
debian_config() {
    cat <<'END'
# OpenSSL example configuration file.
HOME			= .

 # Use this in order to automatically load providers.
openssl_conf = openssl_init

# Comment out the next line to ignore configuration errors
config_diagnostics = 1
oid_section = new_oids

[ new_oids ]
tsa_policy1 = 1.2.3.4.1

[openssl_init]
# providers = provider_sect

# [provider_sect]
# default = default_sect
END
    request_sections
}

request_sections() {
    printf '%s\n' '[ req ]' 'prompt = no' 'distinguished_name = subject' '[ subject ]' 'O = Example'
}

policy_config() {
    cat <<'END'
openssl_conf = site
config_diagnostics = 1

[site]
providers = site_providers
alg_section = site_algorithms
ssl_conf = site_ssl

[site_providers]
base = site_base
default = site_default

[site_base]
activate = 1

[site_default]
activate = 1

[site_algorithms]
default_properties = provider!=legacy

[site_ssl]
system_default = site_tls

[site_tls]
MinProtocol = TLSv1.3
Ciphersuites = TLS_AES_128_GCM_SHA256
Groups = P-384:P-521:X25519
END
    request_sections
}

system_config() {
    echo "$(openssl version -d | cut -d'"' -f2)/openssl.cnf"
}

# make_config KIND writes KIND.cnf, and KIND.original to compare it with.
make_config() {
    case $1 in
    debian) debian_config ;;
    policy) policy_config ;;
    including) policy_config >included.cnf && echo ".include $PWD/included.cnf" ;;
    crlf) debian_config | sed 's/$/\r/' ;;
    empty) ;;
    system) sed '/^\.include/d' "$(system_config)" ;; # without what this machine has added
    esac >"$1.original"
    cp "$1.original" "$1.cnf"
}

# negotiated CONFIG [OPTION...] prints the code point that a client gets from SERVER, or "none".
negotiated() {
    if OPENSSL_CONF=$1 fetch_page "${@:2}" >page 2>&1; then
        awk '/"key share"/ { getline; code = $3 $4 } END { print code }' page
    else
        echo none
    fi
}

# with_peers CONFIG PEER-CONFIG LIST... adds to `OUTCOMES` the group that the config gets as a
# client, then as a server, with a peer of each list. The list "default" leaves the peer as it is.
with_peers() {
    local list options own_server
    OPENSSL_CONF=$1 start_server
    own_server=$SERVER
    for list in "${@:3}"; do
        [[ $list == default ]] && options=() || options=(-groups "$list")
        OPENSSL_CONF=$2 start_server "${options[@]}"
        OUTCOMES+="$(negotiated "$1"),$(SERVER=$own_server negotiated "$2" "${options[@]}") "
    done
}

# Sets `OUTCOMES`, for peers without HQC: a stock one first, then some with a single group.
meet_classical_peers() {
    OUTCOMES=''
    with_peers "$1" /dev/null default X25519 P-256 P-521
}

assert_meets_hqc_peers() {
    OUTCOMES=''
    with_peers "$1" "$BUILD/openssl.cnf" X25519HQC128 X25519HQC192
    assert_equal "$OUTCOMES" 'fec4,fec4 fec6,fec6 '
}

# Sets `OUTCOMES` to the group of two machines with this config.
meet_itself() {
    OPENSSL_CONF=$1 start_server
    OUTCOMES=$(negotiated "$1")
}

# assert_no_worse BEFORE AFTER, for two results of meet_classical_peers. Only a stock peer has a
# choice, and it may get another classical group, but must keep ML-KEM.
assert_no_worse() {
    assert_equal "${2#* }" "${1#* }"
    if [[ $1 == 11e* ]]; then
        assert_equal "$2" "$1"
    else
        [[ $2 =~ ^00..,00..\  ]] || fail "a stock peer had ${1%% *}, and has ${2%% *}"
    fi
}

# Makes every server and client a program of 3.5 or later that can load this build's module.
use_upgraded_openssl() {
    local programs program
    ! openssl_is_at_least 3.5 || skip "this OpenSSL is the upgrade"
    IFS=: read -ra programs <<<"${HQC_TEST_OTHER_OPENSSL-}"
    for program in "${programs[@]}"; do
        [[ $(release_of "$program") == 3.[5-9] ]] || continue
        export SERVER_OPENSSL=$program CLIENT_OPENSSL=$program
        return
    done
    skip "HQC_TEST_OTHER_OPENSSL names no OpenSSL 3.5 or 3.6"
}
