# shellcheck shell=bash
# Against the real oqs-provider, which HQC_TEST_OQS_PROVIDER names.

# use_providers NAME... points OPENSSL_CONF at a config that loads them in that order.
use_providers() {
    local name
    [[ -n ${HQC_TEST_OQS_PROVIDER-} ]] || skip "HQC_TEST_OQS_PROVIDER is not set"
    OPENSSL_CONF=$(mktemp -p "$PWD")
    {
        printf 'openssl_conf = init\n[init]\nproviders = providers\n[providers]\n'
        for name in default "$@"; do
            echo "$name = ${name}_sect"
        done
        printf '[default_sect]\nactivate = 1\n'
        printf '[oqsprovider_sect]\nactivate = 1\nmodule = "%s"\n' "$HQC_TEST_OQS_PROVIDER"
        printf '[hqc_sect]\nactivate = 1\nmodule = "%s"\n' "$BUILD/hqc.so"
    } >"$OPENSSL_CONF"
}

their_groups() {
    all_groups | grep ' fe3'
}

test_their_server() {
    use_providers oqsprovider
    start_server -groups "$(their_groups | group_list)"
    use_providers hqc
    assert_each_group "$(their_groups)"
}

test_their_client() {
    use_providers hqc
    start_server -groups "$(their_groups | group_list)"
    use_providers oqsprovider
    assert_each_group "$(their_groups)"
}

# With both loaded, each of the two alone must still be able to talk to us.
assert_both_work() {
    use_providers "$@"
    make_key key
    make_key old HQC-128-2025
    assert_exchange key.pub key.pem
    assert_exchange old.pub old.pem
    start_server -groups "$(all_groups | group_list)"
    assert_each_group "$(their_groups)"
    use_providers hqc
    assert_each_group "$(all_groups)"
    use_providers oqsprovider
    assert_each_group "$(their_groups)"
}

test_both_with_ours_first() {
    assert_both_work hqc oqsprovider
}

test_both_with_theirs_first() {
    assert_both_work oqsprovider hqc
}

# Neither has an official OID, so both are told one. oqs-provider needs -DOQS_KEM_ENCODERS=ON.
test_key_files() {
    local oid=1.3.9999.77.1
    use_providers oqsprovider
    export OQS_OID_HQC1=$oid
    prints hqc1 openssl list -kem-algorithms
    openssl list -encoders >encoders
    grep -q hqc1 encoders || skip "this oqs-provider has no key files for KEMs"
    write_config ours.cnf "oid.HQC-128-2025 = $oid" 'output_format = oqskeypair'

    make_key theirs hqc1
    OPENSSL_CONF=ours.cnf assert_exchange theirs.pub theirs.pem
    OPENSSL_CONF=ours.cnf openssl pkey -in theirs.pem | cmp - theirs.pem

    OPENSSL_CONF=ours.cnf make_key ours HQC-128-2025
    openssl pkey -in ours.pem -pubout | cmp - ours.pub
}
