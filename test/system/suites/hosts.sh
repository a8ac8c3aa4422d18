# shellcheck shell=bash
# Programs that load the module more than once, or that have a libcrypto of their own.
# Each runs in a fresh process, and must finish in time and exit cleanly.

# shellcheck source=../builds.sh
source "$SOURCE/test/system/builds.sh"

hosts=$BUILD/test/system/hosts
shared=$hosts/host_plugin.so
own=./own/host_plugin.so
first_steps=(classical hqc explicit_config private_config private_module threads)

finishes() {
    timeout --kill-after=5 120 "$@" || fail "'$*' exited with $? (124 is a hang)"
}

# own_openssl [PROGRAM] makes the plugin $own, and the program own/exporting. They have a copy of
# this OpenSSL, or of that openssl program's, under other names. The plugin keeps its symbols apart,
# as a Python wheel does, and the program has them in the global scope, as Node does.
own_openssl() {
    local program file copy compile
    program=$(realpath "$(command -v "${1:-openssl}")")
    rm -rf own && mkdir own
    for file in $(ldd "$program" | awk '/lib(crypto|ssl)\./ { print $3 }'); do
        copy=own/$(basename "$file" | rename_openssl)
        rename_openssl <"$file" >"$copy"
    done
    read -ra compile <<<"$(cached CMAKE_C_COMPILER) $(cached CMAKE_C_FLAGS) -D_GNU_SOURCE -fPIC"
    compile+=("-I${program%/bin/*}/include" "-I$SOURCE/test/support" "-DMODULE=\"$BUILD/hqc.so\"")
    "${compile[@]}" -c "$SOURCE"/test/system/hosts/{steps,linked}.c "$SOURCE/test/support/tls_pair.c"
    export LD_LIBRARY_PATH=$PWD/own
    "${compile[@]}" -shared -o "$own" steps.o tls_pair.o own/lib{SSL,CRYPTO}.so* -pthread
    "${compile[@]}" -o own/exporting linked.o steps.o tls_pair.o own/lib{SSL,CRYPTO}.so* -pthread
    ldd "$own" own/exporting >libraries
    assert_has libraries own/libCRYPTO.so
    assert_lacks libraries libcrypto.so
}

rename_openssl() {
    sed 's/libcrypto\.so/libCRYPTO.so/g; s/libssl\.so/libSSL.so/g'
}

# with_legacy ORDER: activates the legacy provider, "before" ours or "after" it.
with_legacy() {
    local command=a
    [[ $1 == after ]] || command=i
    write_config legacy.cnf '[legacy_provider]' 'activate = 1'
    sed -i "/^hqc = /$command legacy = legacy_provider" legacy.cnf
    export OPENSSL_CONF=$PWD/legacy.cnf
    openssl list -providers | grep -q legacy || skip "this OpenSSL has no legacy provider"
}

requires_static_openssl() {
    [[ -x $hosts/host_static ]] || skip "this OpenSSL has no static libraries"
}

test_any_first_step_with_the_shared_libcrypto() {
    local step
    for step in "${first_steps[@]}"; do
        finishes "$hosts/host_shared" "$step" hqc
    done
}

test_any_first_step_with_its_own_libcrypto() {
    local step
    own_openssl
    for step in "${first_steps[@]}"; do
        finishes "$hosts/host_with_plugins" "$own" "$step" "$own" hqc
    done
}

test_any_first_step_with_a_static_libcrypto() {
    local step
    requires_static_openssl
    for step in "${first_steps[@]}"; do
        finishes "$hosts/host_static" "$step" hqc
        finishes "$hosts/host_exporting" "$step" hqc
        finishes "$hosts/host_exporting_part" "$step" hqc
    done
}

test_any_first_step_in_a_fully_static_program() {
    local step
    [[ -x $hosts/host_fully_static ]] || skip "this build cannot link with -static"
    for step in "${first_steps[@]}"; do
        finishes "$hosts/host_fully_static" "$step" hqc
    done
}

# HQC_TEST_OTHER_NODE names another, whose OpenSSL should differ from the system's.
test_node_shakes_hands_whatever_its_openssl() {
    local node
    requires_programs node
    [[ -z ${LD_PRELOAD-} ]] || skip "node is not built with the sanitizers"
    make_server_certificate
    cat >program.js <<'END'
const fs = require("fs"), tls = require("tls");
const options = { ecdhCurve: "X25519HQC128", minVersion: "TLSv1.3", rejectUnauthorized: false };
const identity = { key: fs.readFileSync("key.pem"), cert: fs.readFileSync("cert.pem") };
const server = tls.createServer({ ...options, ...identity }, (peer) => peer.end("over HQC\n"));
server.listen(0, "127.0.0.1", () => {
    const client = tls.connect({ ...options, host: "127.0.0.1", port: server.address().port });
    client.on("end", () => server.close()).pipe(process.stdout);
});
END
    for node in node ${HQC_TEST_OTHER_NODE:+"$HQC_TEST_OTHER_NODE"}; do
        OPENSSL_CONF=$BUILD/tls.cnf prints 'over HQC' \
            timeout 60 "$node" --openssl-shared-config program.js
    done
}

test_cargo_starts() {
    OPENSSL_CONF='' cargo --version >expected 2>&1 || skip "cargo is not installed"
    [[ -z ${LD_PRELOAD-} ]] || skip "cargo is not built with the sanitizers"
    finishes cargo --version >actual 2>&1
    cmp expected actual
}

test_two_libcryptos_in_either_order() {
    own_openssl
    finishes "$hosts/host_with_plugins" "$own" hqc "$shared" hqc "$own" hqc
    finishes "$hosts/host_with_plugins" "$shared" hqc "$own" hqc "$shared" hqc
    finishes "$hosts/host_with_plugins" "$own" private_module "$shared" threads "$own" threads
}

test_the_shared_libcrypto_may_be_cleaned_up_first() {
    own_openssl
    finishes "$hosts/host_with_plugins" "$own" start "$shared" start "$own" hqc
}

test_a_host_keeps_the_providers_that_follow_ours() {
    own_openssl
    with_legacy after
    finishes "$hosts/host_with_plugins" "$own" legacy "$own" hqc
}

test_a_host_keeps_the_providers_that_precede_ours() {
    own_openssl
    with_legacy before
    finishes "$hosts/host_with_plugins" "$own" legacy "$own" hqc
}

test_its_own_libcrypto_may_be_any_release() {
    local other
    find_other_releases
    for other in "${other_releases[@]}"; do
        own_openssl "$other"
        finishes own/exporting classical hqc private_module threads
        finishes "$hosts/host_with_plugins" "$own" hqc "$shared" hqc "$own" private_module
    done
}

test_the_module_may_be_active_twice() {
    cp "$BUILD/hqc.so" copy.so
    local module
    for module in "$BUILD/hqc.so" "$PWD/copy.so"; do
        write_config twice.cnf '[again]' "module = $module" 'activate = 1' '[providers]' 'again = again'
        OPENSSL_CONF=twice.cnf prints again openssl list -providers
        OPENSSL_CONF=twice.cnf finishes "$hosts/host_shared" hqc private_config
    done
}

test_a_privileged_program_ignores_the_back_end_variable() {
    cp "$hosts/host_shared" privileged
    { chgrp 65534 privileged && chmod g+s privileged && ./privileged privileged; } 2>/dev/null ||
        skip "cannot run a set-group-ID program here"
    HQC_BACKEND=abacus refuses 'unknown back end' "$hosts/host_shared" private_module
    HQC_BACKEND=abacus finishes ./privileged private_module
}
