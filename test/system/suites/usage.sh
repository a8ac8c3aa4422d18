# shellcheck shell=bash
# hqctool's command line, its speed tables, and the tour that "./run demo" gives.

commands() {
    hqctool --help | sed -n 's/^  \([a-z]\+\) .*/\1/p'
}

test_help_and_manual_agree() {
    local command option options
    sed 's/\\-/-/g' "$SOURCE/docs/man/hqctool.1" >manual
    (($(commands | wc -l) >= 5))
    for command in $(commands); do
        prints "hqctool $command" hqctool "$command" --help
        hqctool help "$command" | cmp - out
        assert_has manual ".SS $command"
        options=$(grep -o '^  -[a-z]\+' out)
        for option in $options; do
            assert_has manual "$option"
        done
    done
    prints 'Usage: hqctool COMMAND' hqctool help help
    prints 'hqctool 0.' hqctool --version
}

test_mistakes() {
    exits 2 'Usage: hqctool COMMAND' hqctool
    exits 2 "there is no command 'encrypt'" hqctool encrypt
    exits 2 'encap has no option -key' hqctool encap -key k
    exits 2 'encap has no option -in;' hqctool encap -in k
    exits 2 'encap has no option -p;' hqctool encap --p=k
    exits 2 'encap has no option -:' hqctool encap -:
    exits 2 '-pubin takes no value' hqctool encap -pubin=yes
    exits 2 '-inkey needs FILE' hqctool encap -inkey
    exits 2 '-inkey needs FILE' hqctool encap --inkey= -secret s
    exits 2 '-inkey is given twice' hqctool encap -inkey a -inkey b
    exits 2 'needs a key' hqctool decap
    exits 2 'needs a place for the secret' hqctool encap -inkey k
    exits 2 'cannot share standard output' hqctool encap -inkey k -secret /dev/stdout
    exits 2 "'k' is one argument too many" hqctool decap k
    exits 2 "'soon' is not a number of seconds" hqctool speed -seconds soon
    exits 2 "'nan' is not a number of seconds" hqctool speed -seconds nan
}

test_options_among_operands() {
    POSIXLY_CORRECT=1 prints 0100 hqctool field 'sparse(16)' --order=le one
    prints 0100 hqctool field -order le -- 'sparse(16)' one
    prints 'Usage: hqctool field' hqctool field aes -h
}

to_full_device() { "$@" >/dev/full; }
to_closed_descriptor() { "$@" >&-; }

test_every_command_fails_if_its_output_does() {
    local command line lines=(--help --version 'help encap' doctor 'speed -seconds 0.01 HQC-128'
        'field aes one' 'field aes table' 'field -seconds 0.001 compare 8' 'encap -inkey own.pub -secret secret'
        'decap -inkey own.pem -in exchange.ct' 'age -inkey own.pem' 'age -inkey own.pub -pubout')
    make_key own HQC192-X25519
    assert_exchange own.pub own.pem
    start_server -groups HQC128
    lines+=("probe -timeout 60 -groups HQC128 $SERVER")
    for command in $(commands); do
        lines+=("$command --help")
    done
    for line in "${lines[@]}"; do
        read -ra command <<<"$line"
        refuses 'cannot write to standard output: No space' to_full_device hqctool "${command[@]}"
        refuses 'cannot write to standard output: Bad file' to_closed_descriptor hqctool "${command[@]}"
    done
    [[ ! -e secret ]]
}

CONTROLS=$'\e[2J\a\x9b\xc2\x9b\xe2\x80\xae'

assert_no_controls() {
    tr -d '\n -~' <out >controls
    assert_size controls 0
}

# shows_escaped STATUS COMMAND...: it prints $CONTROLS as text.
shows_escaped() {
    exits "$1" '\x1b[2J\x07\x9b\xc2\x9b\xe2\x80\xae' "${@:2}"
    assert_no_controls
}

test_control_characters_are_shown_as_text() {
    local operation
    shows_escaped 2 hqctool "$CONTROLS"
    shows_escaped 2 hqctool encap "-$CONTROLS"
    shows_escaped 2 hqctool probe "$CONTROLS"
    shows_escaped 2 hqctool field aes "$CONTROLS"
    shows_escaped 1 hqctool field compare "$CONTROLS"
    shows_escaped 1 hqctool speed "$CONTROLS"
    shows_escaped 1 hqctool probe -groups "$CONTROLS" 127.0.0.1:1
    shows_escaped 1 hqctool encap -inkey "$CONTROLS" -out ct -secret secret
    OPENSSL_CONF=$CONTROLS shows_escaped 0 hqctool speed -seconds 0.01 HQC-128
    shows_escaped 1 hqctool doctor -config "$CONTROLS"
    write_config sick.cnf "module = \"/$CONTROLS\""
    shows_escaped 1 hqctool doctor -config sick.cnf

    for operation in inv reduce roots eval; do
        refuses 'found the byte 0x1b' hqctool field aes $operation "$CONTROLS"
        assert_no_controls
    done

    # The module prints these two itself.
    write_config sick.cnf "output_format = \"$CONTROLS\""
    refuses 'hqc provider: output_format' hqctool doctor -config sick.cnf
    assert_no_controls
    HQC_BACKEND=$CONTROLS refuses 'hqc provider: HQC_BACKEND' hqctool speed
    assert_no_controls
    HQC_BACKEND=$CONTROLS refuses 'does not exist' hqctool field aes one
    assert_no_controls

    printf -- '-----BEGIN %s-----\nMAA=\n-----END %s-----\n' "$CONTROLS" "$CONTROLS" >label.pem
    refuses 'labelled [2J' hqctool encap -inkey label.pem -out ct -secret secret
    assert_no_controls
    refuses 'cannot open clé\x0a鍵.pem:' hqctool encap -inkey $'clé\n鍵.pem' -out ct -secret secret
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
    PATH=$BUILD:$PATH prints 'Protocol version: TLSv1.3' "$SOURCE/docs/examples/demo.sh"
    ! command -v age >/dev/null || assert_has out 'Meet at noon.'
    assert_has out '$ openssl genpkey -algorithm HQC192-X25519' 'accepts 1 of 1' 'back end' 'exchanges/s'
}
