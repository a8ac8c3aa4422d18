# shellcheck shell=bash
# hqctool's command line, its speed tables, and the tour that "./run demo" gives.

commands() {
    hqctool --help | sed -n 's/^  \([a-z]\+\) .*/\1/p'
}

test_help_and_manual_agree() {
    local command option
    sed 's/\\-/-/g' "$SOURCE/docs/man/hqctool.1" >manual
    (($(commands | wc -l) >= 5))
    for command in $(commands); do
        prints "hqctool $command" hqctool "$command" --help
        hqctool help "$command" | cmp - out
        assert_has manual ".SS $command"
        while read -r option; do
            assert_has manual "$option"
        done < <(grep -o '^  -[a-z]\+' out)
    done
    prints 'Usage: hqctool COMMAND' hqctool help help
    prints 'hqctool 0.' hqctool --version
}

test_mistakes() {
    exits 2 'Usage: hqctool COMMAND' hqctool
    exits 2 "there is no command 'encrypt'" hqctool encrypt
    exits 2 'encap has no option -key' hqctool encap -key k
    exits 2 '-inkey needs FILE' hqctool encap -inkey
    exits 2 '-inkey is given twice' hqctool encap -inkey a -inkey b
    exits 2 'needs a key' hqctool decap
    exits 2 'needs a place for the secret' hqctool encap -inkey k
    exits 2 'cannot share standard output' hqctool encap -inkey k -secret /dev/stdout
    exits 2 "'k' is one argument too many" hqctool decap k
    exits 2 "'soon' is not a number of seconds" hqctool speed -seconds soon
    exits 2 "'nan' is not a number of seconds" hqctool speed -seconds nan
}

test_module_faults() {
    HQC_BACKEND=abacus refuses abacus hqctool speed
    OPENSSL_CONF=missing.cnf prints 'warning: missing.cnf does not load the module' \
        hqctool speed -seconds 0.01 HQC-128
    mkdir -p alone/bin
    cp "$BUILD/hqctool" alone/bin
    export OPENSSL_CONF=''
    OPENSSL_MODULES=$PWD refuses 'cannot find hqc.so' alone/bin/hqctool speed
    OPENSSL_MODULES=$BUILD prints HQC-128 alone/bin/hqctool speed -seconds 0.01 HQC-128
}

test_speed_of_kems() {
    prints 'back end' hqctool speed -seconds 0.01
    assert_equal "$(grep -Ec '^HQC-[0-9]+( +[0-9.]+ us){4} +[1-9][0-9]*$' out)" 3
    HQC_BACKEND=portable prints 'back end portable' hqctool speed -seconds 0.01 X25519HQC128
    refuses "there is no KEM 'HQC-1'" hqctool speed HQC-1
}

test_speed_of_handshakes() {
    prints 'handshakes/s' hqctool speed --tls -seconds 0.01 X25519 hqc1
    assert_equal "$(grep -Ec '^(X25519|hqc1)( +[0-9.]+ us +[1-9][0-9]*){2}$' out)" 2
    refuses "there is no TLS group 'HQC512'" hqctool speed -tls HQC512
}

test_demo() {
    prints 'Protocol version: TLSv1.3' "$SOURCE/docs/examples/demo.sh"
    assert_has out '$ openssl genpkey' 'accepts 1 of 1' 'back end' 'exchanges/s'
}
