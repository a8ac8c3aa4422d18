# shellcheck shell=bash
# hqctool age, and age-plugin-hqc under the real age. age_protocol.sh talks to it directly.

SAMPLES=$SOURCE/test/data/age

# make_age_key NAME [ALGORITHM] writes NAME.pem, NAME.pub, NAME.recipient and NAME.identity.
make_age_key() {
    make_key "$1" "${2:-HQC192-X25519}"
    hqctool age -inkey "$1.pub" -pubout -out "$1.recipient"
    hqctool age -inkey "$1.pem" -out "$1.identity"
}

# Puts the plugin of this build in PATH, and writes a file `plain` of several of age's chunks.
requires_age() {
    requires_programs age age-keygen
    mkdir bin
    ln -s "$BUILD/age-plugin-hqc" bin
    PATH=$PWD/bin:$PATH
    seq 30000 >plain
}

test_stored_samples() {
    local name
    requires_age
    for name in HQC192-X25519 HQC256-X448; do
        assert_equal "$(age -d -i "$SAMPLES/$name.identity" "$SAMPLES/$name.age")" "For $name."
        age -r "$(cat "$SAMPLES/$name.recipient")" plain | age -d -i "$SAMPLES/$name.identity" | cmp - plain
    done
}

test_every_key_file_gives_the_stored_texts() {
    local file name count=0 age=(hqctool age -passin 'pass:correct horse' -inkey)
    for file in "$SOURCE"/test/data/keys/HQC[0-9]* "$SAMPLES"/*.{identity,recipient}; do
        name=${file##*/} name=${name%%.*}
        "${age[@]}" "$file" -pubout | cmp - "$SAMPLES/$name.recipient"
        if [[ $file == *.public.* || $file == *.recipient ]]; then
            refuses 'holds only a public key' "${age[@]}" "$file"
        else
            "${age[@]}" "$file" | cmp - "$SAMPLES/$name.identity"
        fi
        count=$((count + 1))
    done
    ((count >= 11))
}

test_model_opens_a_new_file() {
    local name
    requires_age
    requires_programs python3
    for name in HQC192-X25519 HQC256-X448; do
        make_age_key $name $name
        age -r "$(cat $name.recipient)" -o $name.age plain
        python3 -B "$SOURCE/test/model/age_model.py" $name.identity $name.age | cmp - plain
    done
}

test_several_recipients_and_identities() {
    local name
    requires_age
    make_age_key first
    make_age_key second
    make_age_key large HQC256-X448
    make_age_key stranger
    cat first.recipient second.recipient >both.recipients
    age -R both.recipients -e -i large.identity --armor -o file.age plain
    for name in first second large; do
        age -d -i $name.identity file.age | cmp - plain
    done
    cat stranger.identity second.identity >two.identities
    age -d -i two.identities file.age | cmp - plain
    refuses 'no identity matched' age -d -i stranger.identity -o wrong file.age
    [[ ! -s wrong ]]
}

test_other_kinds_of_file_do_not_match() {
    requires_age
    make_age_key key
    age-keygen -o classical.identity
    age -e -i classical.identity -o classical.age plain
    refuses 'no identity matched' age -d -i key.identity classical.age
    refuses 'no identity matched' age -d -i key.identity "$SAMPLES/HQC256-X448.age"
    age -d -i key.identity -i classical.identity classical.age | cmp - plain
}

# age has labels from 1.2.
test_classical_recipient_beside_ours() {
    requires_age
    make_age_key key
    age-keygen -o classical.identity
    AGEDEBUG=plugin age -R key.recipient -o file.age plain 2>dialogue
    if grep -q extension-labels dialogue; then
        refuses 'incompatible recipients' age -R key.recipient -e -i classical.identity -o mixed.age plain
    else
        age -e -i classical.identity -R key.recipient plain | age -d -i key.identity | cmp - plain
    fi
}

test_damaged_files() {
    local line open=(age -d -i "$SAMPLES/HQC192-X25519.identity") file=$SAMPLES/HQC192-X25519.age
    requires_age
    refuses 'stanza 1 of the file is damaged or cut short: its body is 8994 bytes; hqc192-x25519 needs 9042' \
        "${open[@]}" <(sed 9d "$file")
    refuses 'hqc192-x25519 takes no further argument' "${open[@]}" <(sed '2s/$/ more/' "$file")
    refuses 'hqc256-x448 needs 14509' "${open[@]}" <(sed '2s/hqc.*/hqc256-x448/' "$file")
    # In HQC's ciphertext, in the curve's point, and in the sealed file key.
    for line in 9 190 191; do
        refuses 'no identity matched' "${open[@]}" <(sed -E "${line}s/^(.{20})[^A]/\\1A/" "$file")
    done
    refuses 'failed to read header' "${open[@]}" <(head -c 5000 "$file")
    refuses 'no key' age -d -j hqc "$file"
}

test_plugin_needs_no_config() {
    local config open=(age -d -i "$SAMPLES/HQC192-X25519.identity" "$SAMPLES/HQC192-X25519.age")
    requires_age
    write_config other.cnf 'revisions = 2025' 'oid.HQC192-X25519 = 1.2.3.4'
    echo '[unclosed' >broken.cnf
    for config in '' /missing.cnf "$PWD/other.cnf" "$PWD/broken.cnf"; do
        assert_equal "$(OPENSSL_CONF=$config "${open[@]}" 2>&1)" 'For HQC192-X25519.'
    done
    prints 'For HQC192' env -u OPENSSL_CONF "${open[@]}"

    # age hides the plugin's standard error, and starts it in TMPDIR.
    rm bin/age-plugin-hqc
    cp "$BUILD/hqctool" bin/age-plugin-hqc
    cp "$BUILD/hqc.so" .
    TMPDIR=$PWD OPENSSL_MODULES=. refuses 'cannot find hqc.so' "${open[@]}"
    OPENSSL_MODULES=$PWD prints 'For HQC192' "${open[@]}"
}

test_identity_is_private() {
    umask 022
    make_age_key key
    hqctool age -inkey key.pem >redirected
    : >old && hqctool age -inkey key.pem -out old
    cp key.identity again && chmod 644 again && hqctool age -inkey key.pem -out again
    assert_equal "$(stat -c %a key.identity redirected old again key.recipient | xargs)" '600 600 600 600 644'
}

test_at_a_terminal() {
    local terminal=(script --quiet --return /dev/null --command)
    requires_programs script
    make_age_key key
    prints age1hqc1 "${terminal[@]}" 'hqctool age -inkey key.pem -pubout'
    refuses 'will not write a private key to a terminal' "${terminal[@]}" 'hqctool age -inkey key.pem'
    assert_lacks out AGE-PLUGIN
}

test_no_key_is_replaced() {
    local file
    make_age_key key
    make_age_key other
    cksum key.* other.* >before
    exits 2 'file of -inkey' hqctool age -inkey key.pem -out key.pem
    refuses 'holds the key that -inkey gave' hqctool age -inkey <(cat key.pem) -out key.pem
    refuses 'holds a key' hqctool age -inkey key.pem -pubout -out key.identity
    for file in other.{pem,identity,recipient} key.recipient; do
        refuses "will not replace $file, which holds a key" hqctool age -inkey key.pem -out "$file"
        refuses 'holds a key' hqctool encap -inkey key.pub -out ct -secret "$file"
    done
    hqctool age -inkey key.pem -pubout -out key.recipient
    cksum key.* other.* | cmp - before

    hqctool age -inkey key.pem -pubout >list
    hqctool age -inkey other.pem -pubout >>list
    cat key.recipient other.recipient | cmp - list
}

test_certificates() {
    make_age_key key
    certify key
    hqctool age -inkey key.crt -pubout 2>out | cmp - key.recipient
    assert_size out 0
    openssl x509 -new -subj /CN=key -force_pubkey key.pub -CA ca.crt -CAkey ca.pem \
        -extfile <(echo 'keyUsage = digitalSignature') -out signing.crt
    prints 'does not allow encryption' hqctool age -inkey signing.crt -pubout
}

test_key_files_of_age() {
    local file
    make_age_key key
    make_age_key other
    { echo "# once: $(cat other.identity)" && sed 's/^/  /; s/$/\r/' key.identity; } | iconv -t UTF-16 >saved
    tr '[:upper:]' '[:lower:]' <key.identity >lower
    for file in saved lower; do
        hqctool age -inkey $file -pubout | cmp - key.recipient
    done
    assert_exchange key.recipient key.identity

    for file in identity recipient; do
        head -c -9 key.$file >short
        refuses "the $file in short is damaged or cut short: its checksum is wrong" hqctool age -inkey short -pubout
        assert_lacks out "$(cut -c 20-40 short)"
    done
    refuses 'more than one HQC key' hqctool age -inkey <(cat key.identity other.identity) -pubout
}

test_mistakes() {
    make_key alone HQC-192
    make_key edwards ED25519
    refuses 'holds a key of HQC-192, and age takes only the composites' hqctool age -inkey alone.pem -out new
    refuses 'only the composites' hqctool age -inkey alone.pub -pubout -out new
    refuses 'a key of the algorithm ED25519' hqctool age -inkey edwards.pem -out new
    [[ ! -e new ]]
    exits 2 'age needs a key' hqctool age
    prints "too long for 'age -R FILE'" hqctool age -inkey "$SAMPLES/HQC256-X448.identity" -pubout -out new
    prints 'Usage: hqctool age' "$BUILD/age-plugin-hqc" --help
    prints 'hqctool 0.' "$BUILD/age-plugin-hqc" --version
    exits 2 "not 'recipient-v2'" "$BUILD/age-plugin-hqc" --age-plugin=recipient-v2
}

test_example_in_the_docs() {
    requires_age
    cp plain backup.tar
    openssl genpkey -algorithm HQC192-X25519 -out key.pem
    sed -n '/^## Encrypting files/,/^## /s/^    //p' "$SOURCE/docs/commands.md" | bash -e
    cmp plain restored.tar
}
