# shellcheck shell=bash
# This build's module under other releases of OpenSSL, of any major version.

# shellcheck source=../builds.sh
source "$SOURCE/test/system/builds.sh"

# Only a new OpenSSL has the group with ML-KEM.
shared_groups() {
    all_groups | grep -v MLKEM
}

test_other_release_as_server() {
    local other
    find_other_releases
    for other in "${other_releases[@]}"; do
        SERVER_OPENSSL=$other start_server -groups "$(shared_groups | group_list)"
        assert_each_group "$(shared_groups)"
    done
}

test_other_release_as_client() {
    local other
    find_other_releases
    start_server -groups "$(shared_groups | group_list)"
    for other in "${other_releases[@]}"; do
        CLIENT_OPENSSL=$other assert_each_group "$(shared_groups)"
    done
}

test_keys_travel() {
    local other algorithm
    find_other_releases
    for other in "${other_releases[@]}"; do
        for algorithm in HQC-256 HQC192-X25519; do
            "$other" genpkey -algorithm $algorithm -aes256 -pass pass:sesame -out key.pem
            "$other" pkey -in key.pem -passin pass:sesame -pubout -out key.pub
            assert_exchange key.pub key.pem -passin pass:sesame
        done
    done
}
