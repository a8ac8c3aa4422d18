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

test_uninstall() {
    local name
    mkdir -p etc 'my prefix/share/hqc-provider'
    echo mine >'my prefix/share/hqc-provider/notes'
    cmake --install "$BUILD" --prefix 'my prefix' --component gf2n
    cmake --install "$BUILD" --prefix 'my prefix' --component provider
    for name in openssl service foreign; do
        debian_config | tee original >etc/$name.cnf
    done
    export OPENSSL_CONF=etc/openssl.cnf
    'my prefix/bin/hqctool' enable
    'my prefix/bin/hqctool' enable -config etc/service.cnf
    hqctool enable -config etc/foreign.cnf

    sed -i.whole '/^# END hqctool/d' etc/service.cnf
    exits 2 'no file was removed' "$SOURCE/run" uninstall 'my prefix'
    assert_has_files 'my prefix'
    mv etc/service.cnf.whole etc/service.cnf

    "$SOURCE/run" uninstall 'my prefix'
    cmp original etc/openssl.cnf
    cmp original etc/service.cnf
    assert_has etc/foreign.cnf "$BUILD/hqc.so"
    assert_equal "$(find 'my prefix' ! -type d -o -name '*gf2n*')" 'my prefix/share/hqc-provider/notes'
    exits 2 'there is no' "$SOURCE/run" uninstall 'my prefix'
}

test_help_installs_and_builds_nothing() {
    local program command
    requires_programs python3
    mkdir stubs
    for program in apt-get cmake dpkg-query micromamba sudo; do
        printf '#!/bin/sh\necho %s >>"%s/called"\nexit 1\n' $program "$PWD" >stubs/$program
    done
    chmod +x stubs/*
    while read -r command; do
        PATH=$PWD/stubs:$PATH prints "./run $command" "$SOURCE/run" "$command" --openssl 3.99 --help
        grep -qi '^usage: ' out
    done < <(sed -n 's/^run_\([a-z_]*\)().*/\1/p' "$SOURCE/run")
    [[ -s out && ! -e called ]]
}

# The PATH holds none of Debian's or GNU's own programs, and a Homebrew that has only OpenSSL.
test_run_names_what_homebrew_must_install() {
    mkdir path
    ln -s "$(command -v bash)" "$(command -v dirname)" path
    printf '#!/bin/sh\n[ "%s" = openssl@3 ]\n' "\$2" >path/brew
    chmod +x path/brew
    exits 2 'brew install cmocka' env PATH="$PWD/path" "$SOURCE/run" test
    exits 2 'brew install cmake' env PATH="$PWD/path" "$SOURCE/run" demo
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
