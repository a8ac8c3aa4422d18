# shellcheck shell=bash
# The rules of "hqctool enable", against an oracle: the same config without the block.

# shellcheck source=../builds.sh
source "$SOURCE/test/system/builds.sh"

# check_property SEED COUNT WRITER [READER]; see property.py. The test may delete its own module.
check_property() {
    requires_programs python3
    mkdir -p bin
    cp "$BUILD/hqctool" "$BUILD/hqc.so" bin
    python3 -B "$SOURCE/test/system/enable/property.py" "${HQC_TEST_SEED:-$1}" "${@:2}"
}

# Sets other_libraries to the folders of the other releases that this build's programs can run on.
find_other_libraries() {
    local other ours crypto
    find_other_releases
    ours=$(release_of openssl) other_libraries=()
    for other in "${other_releases[@]}"; do
        crypto=$(libcrypto_of "$other")
        [[ $(release_of "$other") != "${ours%.*}".* ]] || other_libraries+=("${crypto%/*}")
    done
    ((${#other_libraries[@]})) || skip "HQC_TEST_OTHER_OPENSSL has no OpenSSL ${ours%.*}"
}

test_later_edits() {
    check_property 1 24 ''
}

test_later_edits_on_other_releases() {
    local folder
    find_other_libraries
    for folder in "${other_libraries[@]}"; do
        check_property 2 12 "$folder"
    done
}

test_later_edits_after_an_upgrade() {
    use_upgraded_openssl
    check_property 3 24 '' "$(dirname "$(libcrypto_of "$SERVER_OPENSSL")")"
}

# A stale error ends a download in Python when the same thread makes another context meanwhile.
test_overlapping_downloads() {
    local config
    requires_programs python3
    requires_same_openssl_as "$(python3 -c 'import _ssl; print(_ssl.__file__)')"
    make_config debian
    hqctool enable -config debian.cnf
    make_server_certificate
    for config in "$PWD/debian.cnf" "$BUILD/tls.cnf"; do
        OPENSSL_CONF=$config prints '100 of 100' python3 "$SOURCE/test/system/enable/downloads.py"
    done
}

# As a program does that carries an older OpenSSL than the system's.
test_a_newer_releases_block_leaves_an_older_one_alone() {
    use_upgraded_openssl
    make_config debian
    OPENSSL_CONF=$PWD/debian.cnf tls_view | grep -v ^providers >plain
    LD_LIBRARY_PATH=$(dirname "$(libcrypto_of "$SERVER_OPENSSL")") hqctool enable -config debian.cnf
    OPENSSL_CONF=$PWD/debian.cnf tls_view | grep -v ^providers | diff plain -
    assert_has plain 'queue empty'
}
