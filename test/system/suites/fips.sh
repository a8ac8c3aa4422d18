# shellcheck shell=bash
# Beside a real FIPS module, such as Debian's openssl-provider-fips.

# use_fips DEFAULT-PROPERTIES PROVIDER... activates ours, the FIPS module and those others.
use_fips() {
    local module name
    module=$(OPENSSL_CONF='' openssl info -modulesdir)/fips.so
    [[ -f $module ]] || skip "this OpenSSL has no FIPS module"
    OPENSSL_CONF='' openssl fipsinstall -quiet -module "$module" -out fipsmodule.cnf
    export OPENSSL_CONF=$PWD/fips.cnf
    {
        printf 'openssl_conf = init\n.include %s/fipsmodule.cnf\n' "$PWD"
        printf '[init]\nproviders = providers\nalg_section = algorithms\n'
        printf '[algorithms]\ndefault_properties = %s\n' "$1"
        printf '[hqc_sect]\nactivate = 1\nmodule = "%s"\n[on]\nactivate = 1\n' "$BUILD/hqc.so"
        printf '[providers]\nhqc = hqc_sect\nfips = fips_sect\n'
        for name in "${@:2}"; do
            echo "$name = on"
        done
    } >"$OPENSSL_CONF"
}

test_everything_works_where_fips_is_preferred() {
    local algorithm
    use_fips '?fips=yes' default
    for algorithm in HQC-128 HQC192-X25519; do
        openssl genpkey -algorithm $algorithm -aes256 -pass pass:x -out key.pem
        openssl pkey -in key.pem -passin pass:x -pubout -out key.pub
        assert_exchange key.pub key.pem -passin pass:x
    done
    start_server -groups "$(all_groups | group_list)"
    assert_each_group "$(all_groups)"
}

# With no default provider, the curve, the cipher and PBKDF2 can only be the FIPS module's.
test_the_parts_can_come_from_the_fips_module() {
    use_fips '?fips=yes' base
    openssl genpkey -algorithm HQC-192 -aes256 -pass pass:x -out key.pem
    OPENSSL_CONF=$BUILD/openssl.cnf openssl pkey -in key.pem -passin pass:x -check -noout
    start_server -groups SecP384r1HQC192
    OPENSSL_CONF=$BUILD/openssl.cnf assert_handshake fec8 -groups SecP384r1HQC192
}

# The module is not approved, and neither is X25519. Asking for ours must not let that in too.
test_a_part_that_is_not_approved_stays_out() {
    use_fips 'fips=yes' default
    openssl genpkey -propquery -fips -algorithm HQC-128 -out key.pem
    refuses 'cannot find its X25519 part' openssl genpkey -propquery -fips -algorithm HQC192-X25519
    openssl genpkey -propquery -fips -algorithm HQC192-X25519 -pkeyopt properties:-fips -out key.pem
}
