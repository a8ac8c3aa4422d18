# shellcheck shell=bash
# What holds of TLS after "hqctool enable", in reserve and with -prefer, for each kind of config.

# The module is a copy beside a copy of hqctool, so that a test may delete it.
enable_with_own_module() {
    mkdir -p bin
    cp "$BUILD/hqctool" "$BUILD/hqc.so" bin
    prints 'HQC is' bin/hqctool enable -config "$@"
}

# What the file sets beside groups: providers, properties, protocol limits, suites and [req].
describe_policy() {
    export OPENSSL_CONF=$1
    "${CLIENT_OPENSSL:-openssl}" list -providers | grep '^  [a-z]' | grep -vx '  hqc'
    "${CLIENT_OPENSSL:-openssl}" list -digest-algorithms | grep -c @ || true
    "${CLIENT_OPENSSL:-openssl}" ciphers -s
    "${CLIENT_OPENSSL:-openssl}" req -new -key key.pem -batch -noout -subject 2>/dev/null || true
}

# assert_table KIND [-prefer] checks each promise but the one about a deleted module.
assert_table() {
    local config=$PWD/$1.cnf classical mutual policy
    make_config "$1"
    meet_classical_peers "$config"
    classical=$OUTCOMES
    meet_itself "$config"
    mutual=$OUTCOMES
    policy=$(describe_policy "$config")
    [[ $classical != none* && $mutual != none ]] || fail "$1.cnf gives no TLS to begin with"

    enable_with_own_module "$config" "${@:2}"
    meet_classical_peers "$config"
    if [[ -z ${2-} ]]; then
        assert_equal "$OUTCOMES" "$classical"
    else
        assert_no_worse "$classical" "$OUTCOMES"
    fi
    assert_meets_hqc_peers "$config"
    meet_itself "$config"
    assert_equal "$OUTCOMES" "$([[ -z ${2-} ]] && echo "$mutual" || echo fec4)"
    assert_equal "$(describe_policy "$config")" "$policy"
    before=$classical
}

assert_promises() {
    local before
    assert_table "$@"
    prints '0 faults' hqctool doctor -config "$1.cnf"

    rm bin/hqc.so
    meet_classical_peers "$PWD/$1.cnf"
    assert_equal "$OUTCOMES" "$before"

    hqctool disable -config "$1.cnf"
    cmp "$1.cnf" "$1.original"
}

# This build's hqctool writes the block, and a later OpenSSL reads the file before and after.
assert_promises_after_upgrade() {
    local before
    use_upgraded_openssl
    assert_table "$@"
    [[ $1 == policy || $1 == including || $before == 11ec,11ec* ]] || fail "no ML-KEM: $before"
}

test_debian_in_reserve() { assert_promises debian; }
test_debian_preferred() { assert_promises debian -prefer; }
test_policy_in_reserve() { assert_promises policy; }
test_policy_preferred() { assert_promises policy -prefer; }
test_including_in_reserve() { assert_promises including; }
test_including_preferred() { assert_promises including -prefer; }
test_crlf_in_reserve() { assert_promises crlf; }

test_system_in_reserve() {
    [[ -f $(system_config) ]] || skip "this OpenSSL has no config of its own"
    ! grep -q hqc "$(system_config)" || skip "this machine's own config has HQC"
    assert_promises system
}

test_upgraded_debian_in_reserve() { assert_promises_after_upgrade debian; }
test_upgraded_debian_preferred() { assert_promises_after_upgrade debian -prefer; }
test_upgraded_policy_in_reserve() { assert_promises_after_upgrade policy; }
test_upgraded_policy_preferred() { assert_promises_after_upgrade policy -prefer; }

test_policy_still_refuses() {
    make_config policy
    hqctool enable -config policy.cnf -prefer
    OPENSSL_CONF=$PWD/policy.cnf start_server
    assert_equal "$(negotiated /dev/null -groups X25519)" 001d
    assert_equal "$(negotiated /dev/null -groups P-256)" none
    assert_equal "$(negotiated /dev/null -tls1_2)" none
    assert_equal "$(negotiated /dev/null -ciphersuites TLS_AES_256_GCM_SHA384)" none
    OPENSSL_CONF=$PWD/policy.cnf prints Example openssl req -new -key key.pem -noout -subject
}

test_properties_still_apply() {
    make_config policy
    printf '%s\n' '[site_providers]' 'legacy = site_base' >>policy.cnf
    openssl dgst -md4 -provider legacy /dev/null || skip "there is no legacy provider"
    hqctool enable -config policy.cnf
    OPENSSL_CONF=$PWD/policy.cnf prints legacy openssl list -providers
    OPENSSL_CONF=$PWD/policy.cnf refuses unsupported openssl dgst -md4 /dev/null
}

test_chosen_group() {
    make_config debian
    prints 'preferred in debian.cnf: SecP384r1HQC192, then X25519HQC128 X25519HQC192' \
        hqctool enable -config debian.cnf -prefer -group secp384r1hqc192
    meet_itself "$PWD/debian.cnf"
    assert_equal "$OUTCOMES" fec8
    assert_meets_hqc_peers "$PWD/debian.cnf"

    hqctool enable -config debian.cnf -prefer -group X25519HQC192
    meet_itself "$PWD/debian.cnf"
    assert_equal "$OUTCOMES" fec6

    hqctool enable -config debian.cnf -group HQC-256
    OPENSSL_CONF=$PWD/debian.cnf start_server
    assert_handshake fec3 -groups HQC256
    [[ $(negotiated "$PWD/debian.cnf") != fe* ]]
}

# A list without '*' has one share, for its first group, and the block cannot add a second.
test_preferring_never_takes_the_share_of_ml_kem() {
    requires_openssl 3.5
    make_config policy
    echo 'site_tls::Groups = X25519MLKEM768:X25519' >>policy.cnf
    refuses "put '*' before that name" hqctool enable -config policy.cnf -prefer
    sed -i 's/X25519MLKEM768/*&/' policy.cnf
    hqctool enable -config policy.cnf -prefer
    OPENSSL_CONF=$PWD/policy.cnf prints 'shares 11ec' tls_view
    assert_has out 'itself retry fec4'
}

test_preferring_says_that_it_takes_a_classical_share() {
    make_config policy
    prints "one key share is now HQC's" hqctool enable -config policy.cnf -prefer
    openssl_is_at_least 3.5 || return 0
    prints "in [site_tls], put '*' before the first name in Groups" hqctool doctor -config policy.cnf
    sed -i 's/^Groups = /&*/' policy.cnf
    OPENSSL_CONF=$PWD/policy.cnf prints 'shares 0018' tls_view
    prints 'only adds HQC' hqctool doctor -config policy.cnf
}

test_strong_policy_gets_strong_hybrids() {
    local setting
    for setting in 'Groups = P-384:P-521' 'CipherString = DEFAULT:@SECLEVEL=4'; do
        printf '%s\n' 'openssl_conf = init' 'init::ssl_conf = ssl' 'ssl::system_default = tls' \
            "tls::$setting" >strong.cnf
        prints ': SecP384r1HQC192 SecP521r1HQC256' hqctool enable -config strong.cnf
        refuses 'X25519HQC128' hqctool enable -config strong.cnf -group X25519HQC128
    done
    echo 'tls::CipherString = DEFAULT:@SECLEVEL=5' >>strong.cnf
    prints ': SecP521r1HQC256' hqctool enable -config strong.cnf
}

# The recipe for one service, before and after the machine itself gets HQC and a new limit.
test_file_that_includes_an_enabled_one() {
    make_config debian
    echo ".include $PWD/debian.cnf" >service.cnf
    hqctool enable -config service.cnf -prefer
    hqctool enable -config debian.cnf
    meet_itself "$PWD/service.cnf"
    assert_equal "$OUTCOMES" "$(hqctool doctor -config service.cnf >&2 && echo fec4)"
    hqctool enable -config service.cnf -refresh
    meet_itself "$PWD/service.cnf"
    assert_equal "$OUTCOMES" fec4
}

test_file_that_loads_the_module_already() {
    write_config own.cnf 'codepoint.X25519HQC128 = 0xFE77'
    cp own.cnf own.original
    hqctool enable -config own.cnf -prefer
    assert_equal "$(grep -c hqc.so own.cnf)" 1
    meet_itself "$PWD/own.cnf"
    assert_equal "$OUTCOMES" fe77
    prints 'Its own section [hqc_provider] still loads' hqctool disable -config own.cnf
    cmp own.cnf own.original
}

test_file_that_lists_our_groups_already() {
    cp "$BUILD/tls.cnf" tls.cnf
    hqctool enable -config tls.cnf
    meet_itself "$PWD/tls.cnf"
    assert_equal "$OUTCOMES" fec4
    if openssl_is_at_least 3.3; then
        hqctool enable -config tls.cnf -prefer -group X25519HQC192
    else
        refuses 'put it first there' hqctool enable -config tls.cnf -prefer -group X25519HQC192
    fi
    assert_meets_hqc_peers "$PWD/tls.cnf"
}

test_settings_for_the_module_go_above_the_block() {
    make_config debian
    printf '%s\n' '[hqc_provider]' 'codepoint.X25519HQC128 = 0xFE77' >>debian.cnf
    hqctool enable -config debian.cnf -prefer
    meet_itself "$PWD/debian.cnf"
    assert_equal "$OUTCOMES" fe77
}

# OpenSSL's own file names the default provider, and leaves it implicit.
test_default_provider_stays_on() {
    printf '%s\n' 'openssl_conf = init' '[init]' 'providers = list' '[list]' 'default = own' \
        '[own]' '# activate = 1' >upstream.cnf
    hqctool enable -config upstream.cnf
    assert_meets_hqc_peers "$PWD/upstream.cnf"
}

# refuses_config TEXT LINE... adds the lines to the policy, and enable must leave that as it is.
refuses_config() {
    { policy_config && printf '%s\n' "${@:2}"; } | tee refused.original >refused.cnf
    refuses "$1" hqctool enable -config refused.cnf
    cmp refused.cnf refused.original
}

test_refusals_name_the_cause() {
    refuses_config 'does not parse: missing equal sign' 'two words'
    refuses_config 'turns TLS 1.3 off' 'site_tls::MaxProtocol = TLSv1.2'
    refuses_config 'turns TLS 1.3 off' 'site_tls::Protocol = -TLSv1.3'
    refuses_config 'default_properties or fips_mode rule out' \
        'site_algorithms::default_properties = provider=default'
    refuses_config 'at fault already: OpenSSL cannot apply it' 'site::ssl_conf = nowhere'
    refuses_config 'at fault already' 'site_algorithms::default_properties = fips=yes'
    refuses_config 'P384' 'site_tls::Groups = P-384:P384'
    refuses_config "call it 'Groups'" 'site_tls::1.Groups = P-384'
    refuses_config "includes 'policy.d/tls.cnf'" '.include policy.d/tls.cnf'
    refuses_config 'cannot find its module, /nowhere/hqc.so' \
        'site_providers::hqc = own' 'own::module = /nowhere/hqc.so'
    refuses_config 'output_format = sideways' 'hqc_provider::output_format = sideways'
    HQC_BACKEND=abacus refuses_config 'HQC_BACKEND=abacus'
}

test_file_that_is_only_included() {
    make_config including
    OPENSSL_CONF=$PWD/including.cnf refuses "$PWD/including.cnf only includes it" \
        hqctool enable -config included.cnf
    policy_config | cmp - included.cnf
}

test_unknown_group() {
    make_config debian
    refuses "has no group 'X25519'; it has HQC128" hqctool enable -config debian.cnf -group X25519
    refuses 'has no group' hqctool enable -config debian.cnf -prefer -group $'HQC128\n.include x'
    cmp debian.cnf debian.original
}
