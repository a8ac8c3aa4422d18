# shellcheck shell=bash
# The programs of the zip and openssl.exe, under Wine. windows.sh has test/system/harness.sh run each.

# Unpacks the zip into a folder, and sets `root` to it.
unpack() {
    unzip -q "$WINDOWS_BUILD"/zip/*.zip -d "$1"
    root=$(echo "$PWD/$1"/hqc-provider-*)
}

# on_windows PROGRAM ARGUMENT... takes the shipped config $config, or else openssl.cnf.
on_windows() {
    local path=Z:${root//\//\\}
    OPENSSL_CONF=$path\\share\\hqc-provider\\${config:-openssl.cnf} WINEPATH="$WINEPATH;$path\\bin" \
        LC_ALL=C.UTF-8 /usr/lib/wine/wine64 "$1.exe" "${@:2}"
}

test_key_files_travel_both_ways() {
    unpack 'Program Files'
    make_key linux HQC192-X25519
    on_windows openssl genpkey -algorithm HQC-256 -aes256 -pass pass:word -out windows.pem
    on_windows openssl pkey -in windows.pem -passin pass:word -pubout -out windows.pub
    assert_exchange windows.pub windows.pem -passin pass:word

    on_windows openssl pkeyutl -encap -pubin -inkey linux.pub -out ct -secret sent
    hqctool decap -inkey linux.pem -in ct | cmp - sent
    hqctool encap -inkey linux.pub -out ct -secret sent
    on_windows openssl pkeyutl -decap -inkey linux.pem -in ct -secret received
    cmp sent received
}

test_the_fastest_back_end_runs() {
    unpack zip
    prints 'back end' openssl list -providers -verbose
    prints "$(grep -o 'back end [a-z0-9]*,' out)" on_windows openssl list -providers -verbose
    prints HQC-128 on_windows openssl speed -seconds 1 HQC-128
    prints HQC-256 on_windows hqctool speed -seconds 0.1 HQC-256
    prints X25519HQC128 on_windows hqctool speed -tls -seconds 0.1 X25519HQC128
}

test_handshakes_with_linux() {
    unpack zip
    start_server -groups X25519HQC128
    config=tls.cnf prints 'Verification: OK' on_windows openssl s_client -connect "$SERVER" -CAfile cert.pem -brief
    refuses 'handshake failure' on_windows openssl s_client -connect "$SERVER"
    prints 'accepts 1 of 1' on_windows hqctool probe -groups X25519HQC128 "$SERVER"
    stop_servers
    refuses 'cannot connect' on_windows hqctool probe -timeout 2 "$SERVER"
}

# Ciphertexts hold line ends and Ctrl-Z, which text mode would change.
test_bytes_stay_bytes_under_any_name() {
    local name='ключ 鍵 ü'
    unpack "$name"
    make_key "$name"
    on_windows hqctool encap -inkey "$name.pub" -secret "$name.secret" | cat >ct
    assert_size ct 4433
    on_windows hqctool decap -inkey "$name.pem" <ct | cmp - "$name.secret"
    on_windows hqctool encap -inkey "$name.pub" -out "$name.ct" -secret "$name.secret"
    hqctool decap -inkey "$name.pem" -in "$name.ct" | cmp - "$name.secret"
    prints c1 on_windows hqctool field 'x⁸+x⁴+x³+x+1' mul 57 83
}

test_secrets_are_the_owners_and_keys_stay() {
    unpack zip
    make_key key HQC192-X25519
    cp key.pem before
    on_windows hqctool encap -inkey key.pub -out ct -secret secret
    on_windows hqctool age -inkey key.pem -out identity
    on_windows cmd /c 'hqctool age -inkey key.pem >redirected' # Wine gives our own '>' no owner
    for file in secret identity redirected; do
        on_windows "$WINDOWS_BUILD/test/cross/systems/owner_only" $file
    done
    refuses 'others have access' on_windows "$WINDOWS_BUILD/test/cross/systems/owner_only" ct

    refuses 'holds a key' on_windows hqctool encap -inkey key.pub -out ct -secret KEY.PEM
    exits 2 'would overwrite' on_windows hqctool decap -inkey key.pem -in ct -secret .\\key.pem
    cp ct ct.before
    refuses 'cannot write' on_windows hqctool encap -inkey key.pub -out ct -secret missing/secret
    cmp key.pem before
    cmp ct ct.before
    assert_equal "$(find . -name '.hqctool*')" ''
}

test_the_plugin_opens_a_file_from_linux() {
    unpack zip
    # shellcheck disable=SC2317 # the next line calls it
    age-plugin-hqc() { on_windows age-plugin-hqc "$@"; }
    assert_age_opens_sample
}

test_libgf2n_serves_a_program() {
    unpack zip
    on_windows "$WINDOWS_BUILD/test/cross/systems/example_erasure"
}

test_the_commands_for_configs_are_not_offered() {
    unpack zip
    for command in enable disable doctor; do
        refuses 'not offered on Windows; set OPENSSL_CONF' on_windows hqctool $command
    done
}
