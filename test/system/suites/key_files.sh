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
utf_16_big_endian() { printf '\xfe\xff' && iconv -t UTF-16BE; }
utf_16_with_no_mark() { iconv -t UTF-16LE; }
no_break_spaces() { sed 's/^/\xc2\xa0/'; }
rewrapped() { sed '/^-/!s/.\{20\}/&\n/g'; }
unwrapped() { tr -d '\n'; }
relabelled() { sed 's/ P[A-Z]* KEY-/ HQC-128 KEY-/'; }
after_mail_header() { printf -- '-----Original Message-----\nFrom: Zo\xc3\xab\n-------\n' && cat; }
after_stray_boundary() { printf -- '-----END ' && cat; }
after_broken_block() { head -n 3 ca.crt && tail -n 1 ca.crt && cat; }
run_together() { head -c -1 ca.crt && cat; }

# Every sample comes from one seed, so its name says which key it must be.
test_every_sample() {
    local seed=000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f
    local passin=(-passin 'pass:correct horse') file name count=0
    for file in "$SOURCE"/test/data/keys/HQC-*; do
        name=${file##*/}
        echo "$name"
        openssl genpkey -algorithm "${name%%.*}" -pkeyopt "hexseed:$seed" -out key.pem
        "${ENCAP[@]}" "$file" "${passin[@]}"
        hqctool decap -inkey key.pem -in ct | cmp - secret
        if [[ $name == *.public.* ]]; then
            refuses 'holds only a public key' "${DECAP[@]}" "$file"
        else
            assert_exchange key.pem "$file" "${passin[@]}"
        fi
        count=$((count + 1))
    done
    ((count >= 15))
}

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
        run_together utf_16_big_endian utf_16_with_no_mark no_break_spaces rewrapped unwrapped \
        relabelled after_mail_header after_stray_boundary after_broken_block; do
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

# PEM's old encryption, by headers: the key is the MD5 of the passphrase and half of the IV.
encrypt_by_headers() {
    local key iv=30313233343536373839616263646566
    key=$(printf '%s01234567' "$1" | md5sum)
    printf '%s\n' '-----BEGIN PRIVATE KEY-----' 'Proc-Type: 4,ENCRYPTED' "DEK-Info: AES-128-CBC,$iv" ''
    openssl pkey -outform DER | openssl enc -aes-128-cbc -K "${key%% *}" -iv $iv -base64
    echo '-----END PRIVATE KEY-----'
}

test_whatever_openssl_opens() {
    local file export=(openssl pkcs12 -export -inkey key.pem)
    make_key key
    certify key
    "${export[@]}" -nocerts -passout pass:sesame -out key-alone.p12
    "${export[@]}" -in key.crt -certfile ca.crt -passout pass: -out open.p12
    "${export[@]}" -in key.crt -keypbe NONE -certpbe NONE -passout pass:sesame -out plain.p12
    openssl pkcs8 -topk8 -in key.pem -scrypt -passout pass:sesame -out scrypt.pem
    openssl pkcs8 -topk8 -in key.pem -v1 PBE-SHA1-3DES -passout pass:sesame -out pbes1.pem
    openssl pkey -in key.pem -text -out with-text.pem
    encrypt_by_headers sesame <key.pem >headers.pem
    { openssl pkey -in key.pem -outform DER && echo; } >line-end.der
    { openssl x509 -in key.crt -outform DER && cat line-end.der; } >joined.der

    for file in {key-alone,open,plain}.p12 {scrypt,pbes1,with-text,headers}.pem {line-end,joined}.der; do
        echo "$file"
        openssl pkey -in "$file" -passin pass:sesame | cmp - key.pem
        assert_exchange key.pub "$file" -passin pass:sesame
        "${ENCAP[@]}" "$file" -passin pass:sesame
        hqctool decap -inkey key.pem -in ct | cmp - secret
    done
    setsid --wait hqctool decap -inkey open.p12 -in ct | cmp - secret
    refuses 'passphrase for headers.pem is wrong' "${DECAP[@]}" headers.pem -passin pass:wrong

    openssl x509 -in key.crt -addtrust emailProtection -out trusted.crt
    assert_exchange trusted.crt key.pem
}

test_pem_inside_a_certificate_is_not_its_key() {
    make_key key
    make_key second
    printf 'nsComment = %s\n' "$(one_line <second.pub)" >comment.cnf
    certify key
    openssl x509 -new -subj /CN=key -force_pubkey key.pub -CA ca.crt -CAkey ca.pem \
        -extfile comment.cnf -outform DER -out key.der
    assert_has key.der 'BEGIN PUBLIC KEY'
    assert_exchange key.der key.pem
}

test_cipher_that_openssl_lacks() {
    openssl list -provider legacy -providers &>/dev/null || skip 'this needs the legacy provider'
    make_key key
    openssl pkcs8 -provider legacy -topk8 -in key.pem -v2 cast5-cbc -passout pass:sesame -out old.pem
    openssl pkcs12 -provider legacy -export -nocerts -inkey key.pem -keypbe PBE-SHA1-RC2-40 \
        -passout pass:sesame -out old.p12
    refuses 'uses a cipher that OpenSSL lacks' "${DECAP[@]}" old.pem -passin pass:sesame
    refuses 'uses a cipher that OpenSSL lacks' "${DECAP[@]}" old.p12 -passin pass:sesame
}

# openssl takes these bytes as a part of the passphrase, so only the user can say if they are.
test_passphrase_files_from_other_editors() {
    local form cause file
    make_key key
    openssl pkey -in key.pem -aes256 -passout pass:sesame -out sealed.pem
    openssl pkcs12 -export -nocerts -inkey key.pem -passout pass:sesame -out sealed.p12
    while read -r form cause; do
        "$form" <<<sesame >phrase
        for file in sealed.pem sealed.p12; do
            refuses "$cause" "${DECAP[@]}" $file -passin file:phrase
            assert_lacks out sesame
        done
    done <<'END'
crlf is wrong: it has a carriage return
carriage_returns is wrong: it has a carriage return
byte_order_mark is wrong: it starts with a byte-order mark
utf_16 is wrong: it starts with the byte-order mark of UTF-16
utf_16_big_endian is wrong: it starts with the byte-order mark of UTF-16
utf_16_with_no_mark is wrong: it has a zero byte
indented is wrong: it starts or ends with white space
END
    refuses 'is wrong: it is empty' "${DECAP[@]}" sealed.pem -passin file:/dev/null

    crlf <<<sesame | byte_order_mark >phrase
    openssl pkey -in key.pem -aes256 -passout file:phrase -out sealed.pem
    assert_exchange key.pub sealed.pem -passin file:phrase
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
    cp sealed.pem $'odd\e[2J.pem'
    prints 'Passphrase for odd\x1b[2J.pem' \
        "${terminal[@]}" 'hqctool decap -inkey odd*.pem -in ct -out received' <<<sesame
    refuses 'raw bytes to a terminal' "${terminal[@]}" 'hqctool decap -inkey key.pem -in ct'
    refuses 'raw bytes to a terminal' "${terminal[@]}" \
        'hqctool encap -inkey key.pub -secret /dev/tty | cat >piped; exit 1'
    assert_size piped 0
    exits 2 'needs a ciphertext' "${terminal[@]}" 'hqctool decap -inkey key.pem -out received'
}

test_encap_leaves_a_sealed_key_shut() {
    make_key key
    certify key
    openssl pkey -in key.pem -aes256 -passout pass:sesame | cat - key.crt >both.pem
    assert_exchange both.pem both.pem -passin pass:sesame
}

# certify_as FILE DAYS KEY-USAGE
certify_as() {
    openssl x509 -new -subj /CN=key -force_pubkey key.pub -CA ca.crt -CAkey ca.pem -days "$2" \
        -extfile <(echo "keyUsage = critical, $3") -out "$1"
}

# redate START END prints good.crt with other dates, which OpenSSL 3.0's x509 cannot set.
redate() {
    openssl x509 -in good.crt -outform DER |
        perl -0777 -pe "s/\\x17\\x0d\\d{12}Z\\x17\\x0d\\d{12}Z/\\x17\\x0d$1Z\\x17\\x0d$2Z/" |
        openssl x509 -inform DER
}

test_unfit_certificates_draw_a_warning() {
    local file
    requires_programs perl
    make_key key
    certify key
    certify_as good.crt 30 keyEncipherment
    certify_as signing.crt 30 digitalSignature
    redate 200101000000 210203040506 >expired.crt
    redate 480101000000 490101000000 >early.crt
    cat expired.crt good.crt >renewed.pem
    cat good.crt expired.crt ca.crt >chain.pem
    cat key.pub expired.crt >both.pem
    openssl pkcs12 -export -in expired.crt -inkey key.pem -passout pass:sesame -out expired.p12

    for file in key.pub key.crt good.crt renewed.pem chain.pem; do
        "${ENCAP[@]}" $file 2>out
        assert_size out 0
    done
    for file in expired.crt both.pem expired.p12; do
        prints "warning: the certificate in $file has expired: it was valid until 2021-02-03 04:05 UTC" \
            "${ENCAP[@]}" $file -passin pass:sesame
        hqctool decap -inkey key.pem -in ct | cmp - secret
    done
    prints 'is not valid before 2048-01-01' "${ENCAP[@]}" early.crt
    prints 'does not allow encryption: its keyUsage lacks keyEncipherment' "${ENCAP[@]}" signing.crt
    hqctool decap -inkey expired.p12 -passin pass:sesame -in ct -secret secret 2>out
    assert_size out 0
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
    refuses 'a key of the algorithm EC' "${DECAP[@]}" traditional.pem
    refuses 'a key of the algorithm EC' "${DECAP[@]}" sealed.pem -passin pass:sesame
    refuses 'damaged or foreign PEM block, labelled EC PARAMETERS' "${DECAP[@]}" \
        <(openssl ecparam -name prime256v1)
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
    refuses 'neither PEM nor a whole key' "${ENCAP[@]}" <(seq 100000)
    for _ in {1..101}; do echo '-----BEGIN X----- MAA= -----END X-----'; done >many.pem
    refuses 'over 100 PEM blocks that are neither' "${ENCAP[@]}" many.pem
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

# The same causes show through encryption and through a certificate.
test_bad_keys_inside_containers() {
    cat >short.cnf <<'END'
asn1 = SEQUENCE:info
[info]
version = INTEGER:0
algorithm = SEQUENCE:hqc_128
key = FORMAT:HEX,OCTETSTRING:80050102030405
[hqc_128]
oid = OID:2.25.6283213052233010503376171837110850950.1.1
END
    openssl asn1parse -genconf short.cnf -noout -out short.der
    refuses 'holds a damaged key' "${DECAP[@]}" short.der
    assert_has out '5 bytes; HQC-128 needs 32'
    refuses '5 bytes; HQC-128 needs 32' "${ENCAP[@]}" short.der

    write_config own.cnf 'oid.HQC-128 = 1.2.3.4'
    OPENSSL_CONF=own.cnf make_key key
    OPENSSL_CONF=own.cnf openssl pkey -in key.pem -aes256 -passout pass:sesame -out sealed.pem
    OPENSSL_CONF=own.cnf openssl pkcs12 -export -nocerts -inkey key.pem -passout pass:sesame -out key.p12
    openssl req -x509 -newkey ed25519 -noenc -subj /CN=CA -config /dev/null -keyout ca.pem -out ca.crt
    OPENSSL_CONF=own.cnf openssl x509 -new -subj /CN=key -force_pubkey key.pub -CA ca.crt \
        -CAkey ca.pem -extfile <(echo 'keyUsage = keyEncipherment') -out key.crt
    refuses 'a key of the algorithm 1.2.3.4' "${DECAP[@]}" sealed.pem -passin pass:sesame
    refuses 'a key of the algorithm 1.2.3.4' "${ENCAP[@]}" key.crt
    refuses 'PKCS#12 file with no key that OpenSSL can read' "${DECAP[@]}" key.p12 -passin pass:sesame
}
