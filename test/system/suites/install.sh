# shellcheck shell=bash
# Installations by CMake. packages.sh has those by dpkg.

# assert_installation_works PREFIX, with nothing but what is there.
assert_installation_works() {
    export PATH=$1/bin:$PATH OPENSSL_CONF=$1/share/hqc-provider/tls.cnf
    assert_equal "$(libcrypto_of "$1/bin/hqctool")" "$(libcrypto_of "$BUILD/hqctool")"
    prints '0 faults' hqctool doctor
    assert_has out "module     $1/"
    make_key key
    OPENSSL_CONF='' assert_exchange key.pub key.pem
    OPENSSL_CONF='' assert_age_opens_sample
    start_server
    assert_handshake fec4
}

assert_has_files() {
    local file
    for file in bin/{hqctool,age-plugin-hqc} share/hqc-provider/{openssl.cnf,tls.cnf,nginx.conf}; do
        [[ -s $1/$file ]] || fail "$1 has no $file"
    done
    assert_equal "$(readlink "$1/bin/age-plugin-hqc")" hqctool
    for file in "$SOURCE"/docs/man/*; do
        cmp "$file" "$1/share/man/man${file##*.}/${file##*/}"
    done
}

openssl_modules_folder() {
    openssl version -m | cut -d'"' -f2
}

# A staged installation has the module in OpenSSL's folder, a config for it, and nothing in /etc.
assert_staged_for_the_system() {
    assert_has_files "$1$2"
    [[ -s $1$(openssl_modules_folder)/hqc.so && ! -e $1/etc ]]
    assert_has "$1$2/share/hqc-provider/openssl.cnf" "\"$(openssl_modules_folder)/hqc.so\""
}

test_prefix() {
    cmake --install "$BUILD" --prefix 'my #1 prefix' >install.log
    assert_has_files 'my #1 prefix'
    assert_equal "$(grep -c ": $PWD/my #1 prefix/" install.log)" "$(grep -c 'Installing' install.log)"
    assert_installation_works "$PWD/my #1 prefix"
}

test_system_wide() {
    DESTDIR=$PWD/root cmake --install "$BUILD" --prefix /usr/local
    assert_staged_for_the_system root /usr/local
}

test_fresh_clone_once_it_is_gone() {
    [[ -n ${HQC_TEST_ALL-} ]] || skip "this builds everything again; set HQC_TEST_ALL"
    requires_programs git
    requires_same_openssl_as /usr/bin/openssl
    git clone --quiet "file://$SOURCE" clone
    cmake -S clone -B clone/build -DBUILD_TESTING=OFF "-DHQC_WERROR=${HQC_WERROR-OFF}"
    cmake --build clone/build --parallel "$(nproc)"
    cmake --install clone/build --prefix prefix
    rm -rf clone
    assert_installation_works "$PWD/prefix"
}
