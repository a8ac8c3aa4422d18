# shellcheck shell=bash
# The key files that people hand to hqctool.

DECAP=(hqctool decap -in /dev/zero -secret secret -inkey)
ENCAP=(hqctool encap -out ct -secret secret -inkey)

# Filters that save a file as editors, shells and mail do. OpenSSL itself reads the first five.
crlf() { sed 's/$/\r/'; }
byte_order_mark() { printf '\xef\xbb\xbf' && cat; }
text_around() { echo 'My key, as promised:' && cat && echo 'Yours, A.'; }
no_final_newline() { head -c -1; }
after_certificate() { cat key.crt -; }
before_other_certificate() { cat - ca.crt; }
utf_16() { crlf | iconv -t UTF-16; }
carriage_returns() { tr '\n' '\r'; }
indented() { sed 's/^/    /'; }
double_spaced() { sed G; }
one_line() { tr '\n' ' '; }
run_together() { head -c -1 ca.crt && cat; }

test_saved_forms_with_openssl() {
    local form
    make_key key
    certify key
    for form in crlf byte_order_mark text_around no_final_newline after_certificate; do
        "$form" <key.pem >saved.pem
        "$form" <key.pub >saved.pub
        openssl pkey -in saved.pem | cmp - key.pem
        openssl pkey -pubin -in saved.pub | cmp - key.pub
    done
}

test_saved_forms_with_hqctool() {
    local form
    make_key key
    certify key
    for form in crlf byte_order_mark text_around no_final_newline after_certificate \
        before_other_certificate utf_16 carriage_returns indented double_spaced one_line \
        run_together; do
        echo "$form"
        "$form" <key.pem >saved.pem
        "$form" <key.pub >saved.pub
        assert_exchange key.pub saved.pem
        assert_exchange saved.pub key.pem
    done
}

test_binary_forms() {
    make_key key
    certify key
    openssl pkey -in key.pem -outform DER -out key.der
    openssl pkey -in key.pem -pubout -outform DER -out pub.der
    openssl x509 -in key.crt -outform DER -out crt.der
    openssl pkcs8 -topk8 -in key.pem -outform DER -passout pass:sesame -out sealed.der
    openssl pkcs12 -export -in key.crt -inkey key.pem -passout pass:sesame -out key.p12

    assert_exchange pub.der key.der -keyform DER
    assert_exchange crt.der sealed.der -passin pass:sesame
    assert_exchange key.der key.p12 -passin pass:sesame
    refuses 'passphrase for key.p12 is wrong' "${DECAP[@]}" key.p12 -passin pass:wrong
}

test_passphrases() {
    make_key key
    openssl pkey -in key.pem -aes256 -passout 'pass:open sesame' -out sealed.pem
    printf 'open sesame\nsecond line\n' >phrase
    assert_exchange key.pub sealed.pem -passin 'pass:open sesame'
    assert_exchange key.pub sealed.pem -passin file:phrase
    assert_exchange key.pub sealed.pem -passin fd:7 7<phrase
    assert_exchange key.pub sealed.pem -passin stdin <phrase
    PHRASE='open sesame' assert_exchange key.pub sealed.pem -passin env:PHRASE

    refuses 'the passphrase for sealed.pem is wrong' "${DECAP[@]}" sealed.pem -passin pass:wrong
    refuses 'give its passphrase with -passin' setsid --wait "${DECAP[@]}" sealed.pem
    refuses 'the variable PHRASE is not set' "${DECAP[@]}" sealed.pem -passin env:PHRASE
    refuses 'over 1023 bytes' "${DECAP[@]}" sealed.pem -passin file:/dev/zero
    refuses '-passin takes pass:TEXT' "${DECAP[@]}" sealed.pem -passin hunter2
    assert_lacks out hunter2
}

# script(1) gives the command a terminal.
test_at_a_terminal() {
    local terminal=(script --quiet --return /dev/null --command)
    requires_programs script
    make_key key
    openssl pkey -in key.pem -aes256 -passout pass:sesame -out sealed.pem
    hqctool encap -inkey key.pub -out ct -secret sent

    prints 'Passphrase for sealed.pem' \
        "${terminal[@]}" 'hqctool decap -inkey sealed.pem -in ct -out received' <<<sesame
    cmp sent received
    refuses 'raw bytes to a terminal' "${terminal[@]}" 'hqctool decap -inkey key.pem -in ct'
    exits 2 'needs a ciphertext' "${terminal[@]}" 'hqctool decap -inkey key.pem -out received'
}

test_encap_leaves_a_sealed_key_shut() {
    make_key key
    certify key
    openssl pkey -in key.pem -aes256 -passout pass:sesame | cat - key.crt >both.pem
    assert_exchange both.pem both.pem -passin pass:sesame
}

test_wrong_keys() {
    make_key key
    make_key second
    make_key edwards ED25519
    certify key
    openssl ecparam -name prime256v1 -genkey -noout -out traditional.pem
    openssl ec -in traditional.pem -aes256 -passout pass:sesame -out sealed.pem
    cat key.pem second.pem >two.pem

    refuses 'holds only a public key' "${DECAP[@]}" key.pub
    refuses 'holds only a public key' "${DECAP[@]}" key.crt
    refuses 'no HQC key, but a key of the algorithm ED25519' "${DECAP[@]}" edwards.pem
    refuses 'no HQC key, but a key of the algorithm ED25519' "${DECAP[@]}" edwards.pub
    refuses 'no HQC key, but a key of the algorithm ED25519' "${ENCAP[@]}" ca.crt
    refuses 'labelled EC PRIVATE KEY' "${DECAP[@]}" traditional.pem
    refuses 'labelled EC PRIVATE KEY' "${DECAP[@]}" sealed.pem
    refuses 'more than one HQC key' "${DECAP[@]}" two.pem
    [[ ! -e secret && ! -e ct ]]
}

test_damaged_keys() {
    make_key key
    openssl pkey -in key.pem -pubout -outform DER -out pub.der
    { head -c -1 pub.der && printf '\xff'; } >padded.der
    refuses 'cut short' "${ENCAP[@]}" <(head -n 5 key.pub)
    refuses 'damaged or foreign PEM block, labelled PUBLIC KEY' "${ENCAP[@]}" <(sed 9d key.pub)
    refuses 'neither PEM nor a whole key' "${ENCAP[@]}" <(head -c 100 pub.der)
    refuses 'holds a damaged key' "${ENCAP[@]}" padded.der
    assert_has out padding
    refuses 'Is a directory' "${ENCAP[@]}" .
}

test_key_of_the_wrong_length() {
    cat >short.cnf <<'END'
asn1 = SEQUENCE:info
[info]
algorithm = SEQUENCE:hqc_128
key = FORMAT:HEX,BITSTRING:0102030405
[hqc_128]
oid = OID:2.25.6283213052233010503376171837110850950.1.1
END
    openssl asn1parse -genconf short.cnf -noout -out short.der
    refuses '5 bytes; HQC-128 needs 2241' "${ENCAP[@]}" short.der
}
