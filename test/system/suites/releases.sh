# shellcheck shell=bash
# This build's module under other releases of OpenSSL.

# find_other same|different sets `other` to an openssl with such a major version.
find_other() {
    local programs ours kind
    IFS=: read -ra programs <<<"${HQC_TEST_OTHER_OPENSSL-}"
    ours=$(release_of openssl)
    for other in "${programs[@]}"; do
        [[ -x $other ]] || fail "HQC_TEST_OTHER_OPENSSL names $other, which is no program"
        [[ $(release_of "$other") == "${ours%.*}".* ]] && kind=same || kind=different
        [[ $kind == "$1" ]] && return
    done
    skip "HQC_TEST_OTHER_OPENSSL names no openssl of the $1 major version"
}

# Only a new OpenSSL has the group with ML-KEM.
shared_groups() {
    all_groups | grep -v MLKEM
}

test_other_release_as_server() {
    find_other same
    SERVER_OPENSSL=$other start_server -groups "$(shared_groups | group_list)"
    assert_each_group "$(shared_groups)"
}

test_other_release_as_client() {
    find_other same
    start_server -groups "$(shared_groups | group_list)"
    CLIENT_OPENSSL=$other assert_each_group "$(shared_groups)"
}

test_keys_travel() {
    find_other same
    "$other" genpkey -algorithm HQC-256 -aes256 -pass pass:sesame -out key.pem
    "$other" pkey -in key.pem -passin pass:sesame -pubout -out key.pub
    assert_exchange key.pub key.pem -passin pass:sesame
}

test_other_major_version_is_refused() {
    find_other different
    refuses 'built for OpenSSL' "$other" genpkey -algorithm HQC-128
}
