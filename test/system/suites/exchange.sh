# shellcheck shell=bash
# hqctool encap and decap: their results, and the files that they write.

test_every_kem_with_no_config() {
    local row
    for row in HQC-128{,-2025}:4433 HQC-192{,-2025}:8978 HQC-256{,-2025}:14421; do
        make_key key "${row%:*}"
        OPENSSL_CONF='' assert_exchange key.pub key.pem
        assert_size exchange.ct "${row#*:}"
    done
}

test_pipes() {
    make_key key
    hqctool encap --inkey=- --secret sent <key.pub | hqctool decap --inkey key.pem >received
    assert_size sent 32
    cmp sent received
}

test_config_applies() {
    write_config own.cnf 'oid.HQC-128 = 1.2.3.4'
    OPENSSL_CONF=own.cnf make_key key
    OPENSSL_CONF=own.cnf assert_exchange key.pub key.pem
    refuses 'a key of the algorithm 1.2.3.4' hqctool encap -inkey key.pub -out ct -secret secret
}

test_altered_ciphertext_gives_another_secret() {
    make_key key
    hqctool encap -inkey key.pub -out ct -secret sent
    { tail -c +2 ct && head -c 1 ct; } | hqctool decap -inkey key.pem -out received
    assert_size received 32
    refuses differ cmp sent received
}

test_modes() {
    make_key key
    umask 022
    echo old >received
    assert_exchange key.pub key.pem
    hqctool decap -inkey key.pem -in exchange.ct -out received
    assert_equal "$(stat -c %a exchange.{ct,sent,received} received | xargs)" '644 600 600 600'
}

test_link_survives() {
    make_key key
    echo old >target
    ln -s target link
    hqctool encap -inkey key.pub -out ct -secret link
    [[ -L link ]]
    assert_size target 32
}

# leaves_all_untouched STATUS TEXT COMMAND... compares all that is in the folder `files`.
leaves_all_untouched() {
    cp -a files before
    exits "$@"
    diff -r files before
    rm -r before
}

test_failure_leaves_outputs_untouched() {
    mkdir files
    make_key files/key
    echo old | tee files/ct >files/secret
    local encap=(hqctool encap -inkey files/key.pub) decap=(hqctool decap -inkey files/key.pem)

    leaves_all_untouched 1 'is 4 bytes' "${decap[@]}" -in files/ct -secret files/secret
    leaves_all_untouched 1 'is 4 bytes' "${decap[@]}" -in files/ct -secret files/new
    leaves_all_untouched 1 'No such file' "${encap[@]}" -out files/ct -secret files/no/secret
    leaves_all_untouched 1 'Is a directory' "${encap[@]}" -out files/ct -secret files
    leaves_all_untouched 1 'No space left' "${encap[@]}" -out /dev/full -secret files/secret
    leaves_all_untouched 1 'needs 32' "${encap[@]}" -out files/ct -secret files/secret \
        -pkeyopt hexikme:00
}

test_inputs_are_never_overwritten() {
    mkdir files
    make_key files/key
    hqctool encap -inkey files/key.pub -out files/ct -secret files/secret
    local encap=(hqctool encap -inkey files/key.pub) decap=(hqctool decap -inkey files/key.pem)

    leaves_all_untouched 2 'file of -inkey' "${decap[@]}" -in files/ct -secret ./files/key.pem
    leaves_all_untouched 2 'file of -in' "${decap[@]}" -in files/ct -out files/ct
    leaves_all_untouched 2 'file of -passin' "${decap[@]}" -passin file:files/ct -out files/ct
    leaves_all_untouched 2 'file of -out' "${encap[@]}" -out files/new -secret files/../files/new
}

test_ciphertext_mistakes() {
    local decap=(hqctool decap -inkey key.pem -secret secret -in)
    make_key key
    make_key large HQC-256
    hqctool encap -inkey key.pub -out ct -secret sent
    hqctool encap -inkey large.pub -out large.ct -secret sent

    refuses 'is 14421 bytes; HQC-128 needs 4433: it was made for a key of another level, HQC-256' \
        "${decap[@]}" large.ct
    refuses 'is 4432 bytes; HQC-128 needs 4433' "${decap[@]}" <(head -c 4432 ct)
    refuses 'it is hex' "${decap[@]}" <(od -An -v -tx1 ct)
    refuses 'it is base64' "${decap[@]}" <(base64 ct)
    refuses 'it is base64' "${decap[@]}" <(base64 ct | iconv -t UTF-16)
    refuses 'it is PEM' "${decap[@]}" key.pub
    refuses 'line end after' "${decap[@]}" <(cat ct && echo)
    refuses 'is empty' "${decap[@]}" /dev/null
    refuses 'is over 1 MiB' "${decap[@]}" /dev/zero
    refuses 'cannot open %s%n: No such file' "${decap[@]}" %s%n
    [[ ! -e secret ]]
}
