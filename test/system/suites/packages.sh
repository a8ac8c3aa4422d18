# shellcheck shell=bash
# The Debian packages. dpkg installs them into ./root, a stand-in for a machine.

make_packages() {
    requires_programs dpkg dpkg-shlibdeps file
    requires_same_openssl_as /usr/bin/openssl
    # For Makefiles, cpack would first run make in the build folder, which other tests are using.
    (umask 077 && DEBFULLNAME=Tests DEBEMAIL=tests@example.org \
        cpack --config "$BUILD/CPackConfig.cmake" -D CPACK_CMAKE_GENERATOR=Ninja -B . >cpack.log)
    modules=$(openssl version -m | cut -d'"' -f2)
}

# The stand-in has the machine's own record of the packages that ours depend on.
# The packages' scripts run outside it, and must not reach the machine's ldconfig.
make_root() {
    mkdir -p root/var/lib/dpkg/{info,updates} stubs
    ln -s /bin/true stubs/ldconfig
    dpkg-query --status libc6 libssl3 libssl-dev |
        grep -E '^((Package|Status|Version|Architecture|Maintainer|Description):|$)' \
            >root/var/lib/dpkg/status
}

root_dpkg() {
    PATH=$PWD/stubs:$PATH:/usr/sbin:/sbin dpkg "--root=$PWD/root" --log=/dev/null \
        --force-not-root --force-script-chrootless "$@"
}

assert_owner() {
    assert_equal "$(dpkg-query "--root=$PWD/root" --search "$2" 2>/dev/null)" "$1: $2"
}

test_lintian_misses_only_the_licence() {
    local package
    requires_programs lintian
    make_packages
    lintian --allow-root --fail-on none ./*.deb >findings
    for package in hqc-provider libgf2n-dev libgf2n0 libhqc-provider-dev; do
        echo "E: $package: no-copyright-file"
    done >expected
    grep ^E: findings | sort | diff expected -
}

test_provider_stands_alone() {
    make_packages
    make_root
    prints libssl3 dpkg-deb --field hqc-provider_*.deb Depends
    root_dpkg --install hqc-provider_*.deb
    [[ ! -e root/etc && ! -e root/usr/include ]]
    assert_has root/usr/share/hqc-provider/openssl.cnf "\"$modules/hqc.so\""
    gunzip <root/usr/share/man/man1/hqctool.1.gz | cmp - "$SOURCE/docs/man/hqctool.1"

    make_key key
    PATH=$PWD/root/usr/bin:$PATH OPENSSL_CONF='' OPENSSL_MODULES=$PWD/root$modules \
        assert_exchange key.pub key.pem
    PATH=$PWD/root/usr/bin:$PATH OPENSSL_MODULES=$PWD/root$modules assert_age_opens_sample
    root_dpkg --purge hqc-provider
    [[ ! -e root/usr ]]
}

# A stand-in for a new libssl, at the path that the package's trigger watches.
upgrade_openssl() {
    local library=${modules%/*}/libssl.so.3
    install -d -m 755 openssl/DEBIAN
    install -D /dev/null "openssl$library"
    printf '%s\n' 'Package: new-libssl' 'Version: 1' 'Architecture: all' 'Maintainer: Tests' \
        'Description: libssl' >openssl/DEBIAN/control
    dpkg-deb --build -Znone openssl openssl.new
    root_dpkg --install openssl.new
}

test_block_lives_as_long_as_the_package() {
    local system=root/etc/ssl/openssl.cnf service=root/etc/ssl/service.cnf
    make_packages
    make_root
    export OPENSSL_MODULES=$PWD/root$modules OPENSSL_CONF=$PWD/$system
    mkdir -p root/etc/ssl
    debian_config | tee original >$system
    echo ".include $PWD/$system" >$service
    root_dpkg --install hqc-provider_*.deb
    cmp original $system

    root/usr/bin/hqctool enable -prefer
    root/usr/bin/hqctool enable -prefer -config $service
    cp $system enabled
    root_dpkg --install hqc-provider_*.deb
    cmp enabled $system

    printf '%s\n' 'openssl_init::ssl_conf = ssl' 'ssl::system_default = tls' \
        'tls::Groups = P-256:X25519' | tee -a original >>$system
    refuses 'HQC is off' root/usr/bin/hqctool doctor
    upgrade_openssl
    prints 'preferred, and on' root/usr/bin/hqctool doctor

    root_dpkg --remove hqc-provider
    cmp original $system
    assert_lacks $service hqctool
}

# Release 0.1.0 was one package, with libgf2n in it. This one has the same names in it.
make_single_package() {
    local package
    for package in hqc-provider libgf2n0 libgf2n-dev; do
        dpkg-deb --extract "$package"_*.deb single
    done
    mkdir -m 755 single/DEBIAN
    dpkg-deb --field hqc-provider_*.deb Package Architecture Maintainer Description |
        sed '1i Version: 0.1.0' >single/DEBIAN/control
    dpkg-deb --build -Znone single single.old
}

test_upgrade_from_the_single_package() {
    make_packages
    make_single_package
    make_root
    root_dpkg --install single.old
    assert_owner hqc-provider /usr/include/gf2n.h

    # The hard order: the libraries take files from a package that is still there.
    root_dpkg --auto-deconfigure --install lib*.deb hqc-provider_*.deb
    assert_owner hqc-provider /usr/bin/hqctool
    assert_owner libgf2n-dev /usr/include/gf2n.h
    assert_owner libgf2n0 "$(find root -name libgf2n.so.0 -printf /%P)"
    assert_owner libhqc-provider-dev /usr/include/hqc_provider.h
    assert_equal "$(root_dpkg --list '*hqc*' '*gf2n*' | grep -c ^ii)" 4
}

# Writes ./machine, which runs a command where the checkout and its build are gone, and where the
# package's module is in OpenSSL's folder. The mounts are in a namespace of the command's own.
write_machine() {
    requires_namespaces --mount
    cat >machine <<'END'
#!/bin/sh
exec unshare --map-root-user --mount sh -ec '
    mount --bind "root$modules" "$modules"
    mount -t tmpfs gone "$BUILD"
    mount -t tmpfs gone "$SOURCE"
    PATH=$PWD/root/usr/bin:/usr/bin exec "$@"' sh "$@"
END
    printf '#!/bin/sh\nexec ./machine openssl "$@"\n' >machine_openssl
    chmod +x machine machine_openssl
    export modules SERVER_OPENSSL=./machine_openssl CLIENT_OPENSSL=./machine_openssl
}

test_enable_once_the_checkout_is_gone() {
    make_packages
    make_root
    root_dpkg --install hqc-provider_*.deb
    write_machine
    ./machine test ! -e "$SOURCE/CMakeLists.txt" -a ! -e "$BUILD/hqc.so"
    make_config system
    export OPENSSL_CONF=$PWD/system.cnf
    ./machine hqctool disable -config system.cnf # in case this machine has it on
    cp system.cnf before.cnf

    ./machine hqctool enable -config system.cnf
    assert_has system.cnf "$modules/hqc.so"
    start_server
    assert_handshake fec4 -groups X25519HQC128

    ./machine hqctool enable -config system.cnf -prefer
    prints '0 faults' ./machine hqctool doctor
    start_server
    assert_handshake fec4

    ./machine hqctool disable -config system.cnf
    cmp system.cnf before.cnf
}
