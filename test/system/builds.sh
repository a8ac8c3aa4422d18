# shellcheck shell=bash
# How this build was configured, and the other releases of OpenSSL that it is tested with.

# cached VARIABLE [FOLDER]
cached() {
    sed -n "s/^$1:[A-Z]*=//p" "${2:-$BUILD}/CMakeCache.txt"
}

# Sets other_releases to their openssl programs.
find_other_releases() {
    local other
    IFS=: read -ra other_releases <<<"${HQC_TEST_OTHER_OPENSSL-}"
    ((${#other_releases[@]})) || skip "HQC_TEST_OTHER_OPENSSL is not set"
    for other in "${other_releases[@]}"; do
        [[ -x $other ]] || fail "HQC_TEST_OTHER_OPENSSL names $other, which is no program"
    done
}
