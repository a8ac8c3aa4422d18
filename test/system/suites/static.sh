# shellcheck shell=bash
# The static provider, hqc::static: in the build, installed, and from a subproject.

# shellcheck source=../builds.sh
source "$SOURCE/test/system/builds.sh"

example=$SOURCE/docs/examples/static

requires_static_libcrypto() {
    [[ -x $BUILD/test/system/hosts/host_static ]] || skip "this OpenSSL has no static libcrypto"
}

# configure SOURCE OPTION... sets ./build up with this build's compiler, flags and OpenSSL.
configure() {
    cmake -S "$1" -B build "-DCMAKE_C_COMPILER=$(cached CMAKE_C_COMPILER)" \
        "-DCMAKE_C_FLAGS=$(cached CMAKE_C_FLAGS)" "-DOPENSSL_ROOT_DIR=$(cached OPENSSL_ROOT_DIR)" \
        --no-warn-unused-cli "${@:2}"
}

install_static() {
    cmake --install "$BUILD" --component static --prefix "$PWD/my prefix"
}

# With no module in reach, the program makes a key that the module can use.
assert_has_provider_built_in() {
    OPENSSL_CONF='' OPENSSL_MODULES=/nowhere "$1" HQC-192 >key.pem
    openssl pkey -in key.pem -pubout -out key.pub
    assert_exchange key.pub key.pem
    assert_size exchange.ct 8978
}

test_has_one_global_symbol() {
    requires_programs nm
    assert_equal "$(nm --extern-only --defined-only --format=just-symbols "$BUILD/libhqc_provider.a")" \
        hqc_provider_init
    nm --undefined-only "$BUILD/libhqc_provider.a" >needed
    assert_has needed getrandom
    assert_lacks needed OSSL_
    assert_lacks needed dlopen
}

test_config_applies_and_needs_no_module() {
    local program=$BUILD/test/system/examples/example_builtin
    assert_has_provider_built_in "$program"
    write_config builtin.cnf 'module = /nowhere/hqc.so' 'oid.HQC-128 = 1.2.3.4'
    OPENSSL_CONF=builtin.cnf "$program" >key.pem
    prints :1.2.3.4 openssl asn1parse -in key.pem
}

test_installed_with_the_shared_libcrypto() {
    install_static
    configure "$example" "-DCMAKE_PREFIX_PATH=$PWD/my prefix"
    cmake --build build
    assert_equal "$(libcrypto_of build/builtin)" "$(libcrypto_of "$BUILD/hqctool")"
    assert_has_provider_built_in build/builtin
}

test_installed_with_the_static_libcrypto() {
    requires_static_libcrypto
    install_static
    configure "$example" "-DCMAKE_PREFIX_PATH=$PWD/my prefix" -DOPENSSL_USE_STATIC_LIBS=ON
    cmake --build build
    assert_equal "$(libcrypto_of build/builtin)" ''
    assert_has_provider_built_in build/builtin
}

# The program defines every name that the archive has, and each would crash if we reached it.
test_installed_for_pkg_config_beside_the_same_names() {
    local compile libraries
    requires_programs pkg-config nm
    cmake --install "$BUILD" --component static --prefix prefix
    nm --defined-only "$BUILD/libhqc_provider.a" |
        awk '$2 ~ /[trdb]/ && $3 ~ /^[A-Za-z][A-Za-z0-9]*_[A-Za-z0-9_]*$/ { print "const int " $3 " = 0;" }' |
        sort -u >names.c
    assert_has names.c OSSL_provider_init gf2n_mul

    libraries=$(dirname "$(cached OPENSSL_CRYPTO_LIBRARY)")
    PKG_CONFIG_PATH=prefix/$(cached CMAKE_INSTALL_LIBDIR)/pkgconfig:$libraries/pkgconfig
    export PKG_CONFIG_PATH
    read -ra compile <<<"$(cached CMAKE_C_COMPILER) $(cached CMAKE_C_FLAGS) $example/builtin.c \
        names.c $(pkg-config --cflags --libs hqc-provider) -Wl,-rpath,$libraries"
    "${compile[@]}" -o program
    assert_has_provider_built_in ./program
    "${compile[@]}" -shared -fPIC -Wl,-z,text -o library.so
}

test_subproject_leaves_its_parent_alone() {
    configure "$example" "-DHQC_SOURCE=$SOURCE" -DBUILD_TESTING=ON
    assert_equal "$(cached CMAKE_BUILD_TYPE build)" ''
    assert_equal "$(cached BUILD_TESTING build)" ON
    assert_lacks build/CMakeCache.txt CMOCKA
    assert_lacks build/CMakeCache.txt CPACK_PACKAGE
    assert_equal "$(find build -name 'CPack*' -o -name 'CTestTestfile*')" ''
    cmake --install build --prefix prefix
    [[ ! -e prefix ]] || fail "it installs $(find prefix -type f)"

    # Our flags stay ours, and we are optimised whatever the parent is.
    rm -r build
    configure "$example" "-DHQC_SOURCE=$SOURCE" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
    grep '"command".*examples/static/builtin.c' build/compile_commands.json >theirs
    grep '"command".*core/hqc/kem.c' build/compile_commands.json >ours
    assert_has ours -O3 -Wconversion
    assert_lacks theirs -O3
    assert_lacks theirs -Wconversion
}

test_subproject_with_the_static_libcrypto() {
    local quick_to_compile='-O1 -DNDEBUG -DHQC_KEEP_LOOPS' # this is about linking
    [[ -n ${HQC_TEST_ALL-} ]] || skip "this builds the provider again; set HQC_TEST_ALL"
    requires_static_libcrypto
    configure "$example" "-DHQC_SOURCE=$SOURCE" -DOPENSSL_USE_STATIC_LIBS=ON \
        -DCMAKE_BUILD_TYPE=Release "-DCMAKE_C_FLAGS_RELEASE=$quick_to_compile" \
        "-DHQC_WERROR=$(cached HQC_WERROR)"
    cmake --build build --parallel "$(nproc)" --target builtin
    assert_equal "$(libcrypto_of build/builtin)" ''
    assert_has_provider_built_in build/builtin
}

test_builds_alone_where_libcrypto_is_static() {
    requires_static_libcrypto
    configure "$SOURCE" -DOPENSSL_USE_STATIC_LIBS=ON -DHQC_BUILD_MODULE=OFF
    prints hqc_static cmake --build build --target help
    assert_lacks out hqctool
}
