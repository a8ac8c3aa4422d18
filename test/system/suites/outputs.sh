# shellcheck shell=bash
# Everything that an output of encap or decap can be. The folder `files` starts with a key, a
# ciphertext and its secret, and a command that fails must leave it just so.

ENCAP=(hqctool encap -inkey files/key.pub)
DECAP=(hqctool decap -inkey files/key.pem -in files/ct)

make_files() {
    mkdir files
    make_key files/key
    "${ENCAP[@]}" -out files/ct -secret files/secret
}

describe_files() {
    find files ! -type d -printf '%p %y %i %m %n %l\n' -o -print | sort
    find files -type f -exec cksum {} + | sort
}

# changes_nothing STATUS TEXT COMMAND...
changes_nothing() {
    describe_files >before
    exits "$@"
    describe_files | diff before -
}

# with REDIRECTIONS COMMAND...
with() {
    eval '"${@:2}"' "$1"
}

# assert_pair CIPHERTEXT SECRET
assert_pair() {
    hqctool decap -inkey files/key.pem -in "$1" | cmp - "$2"
}

test_modes() {
    make_files
    umask 022
    chmod 640 files/ct
    chmod 644 files/secret
    "${ENCAP[@]}" -out files/ct -secret files/secret
    "${ENCAP[@]}" -out ct -secret secret
    (umask 177 && "${ENCAP[@]}" -out narrow.ct -secret narrow.secret)
    assert_equal "$(stat -c %a files/{ct,secret} ct secret narrow.* | xargs)" '640 600 644 600 600 600'
    assert_equal "$(find . -name '.hqctool*')" ''
}

test_owner_of_a_ciphertext_stays() {
    make_files
    chown 1:1 files/ct files/secret 2>/dev/null || skip 'this cannot give a file away'
    "${ENCAP[@]}" -out files/ct -secret files/secret
    assert_equal "$(stat -c %u files/{ct,secret} | xargs)" "1 $EUID"
}

test_symbolic_links_are_followed() {
    make_files
    ln -s files/second first
    ln -s secret files/second
    ln -s new files/dangling
    "${ENCAP[@]}" -out files/dangling -secret first
    [[ -L first && -L files/second && -L files/dangling ]]
    assert_pair files/new files/secret

    ln -s loop files/loop
    ln -s no/folder files/astray
    changes_nothing 1 'ymbolic link' "${ENCAP[@]}" -out files/ct -secret files/loop
    changes_nothing 1 'No such file' "${ENCAP[@]}" -out files/ct -secret files/astray
}

test_other_hard_links_keep_the_old_contents() {
    make_files
    ln files/ct old.ct
    ln files/secret old.secret
    "${ENCAP[@]}" -out files/ct -secret files/secret
    assert_pair files/ct files/secret
    assert_pair old.ct old.secret
    refuses differ cmp old.secret files/secret
}

test_descriptors_are_written_in_place() {
    local path
    make_files
    ln -s /dev/fd/7 link
    for path in /dev/fd/7 /proc/self/fd/7 "/proc/$$/fd/7" link; do
        echo first | tee got >expected
        cat files/secret >>expected
        exec 7>>got
        exec 8<got
        "${DECAP[@]}" -secret "$path"
        cmp expected - <&8
    done
    "${DECAP[@]}" -secret /dev/stdout | cmp - files/secret
    "${DECAP[@]}" -secret /dev/stderr 2>got
    cmp got files/secret
    exec 7>deleted
    exec 8<deleted
    rm deleted
    "${DECAP[@]}" -secret /dev/fd/7
    cmp files/secret - <&8
}

test_unusable_descriptors() {
    make_files
    changes_nothing 1 'Bad file' with '3>&-' "${ENCAP[@]}" -out files/ct -secret /dev/fd/3
    changes_nothing 1 'Bad file' with '3<files/secret' "${ENCAP[@]}" -out files/ct -secret /dev/fd/3
    changes_nothing 1 'Bad file' with '>&-' "${ENCAP[@]}" -secret files/secret
}

test_fifos_and_devices() {
    make_files
    mkfifo ct.fifo secret.fifo
    { cat ct.fifo >ct && cat secret.fifo >secret; } &
    servers+=($!)
    "${ENCAP[@]}" -out ct.fifo -secret secret.fifo
    wait $!
    servers=()
    assert_pair ct secret
    "${ENCAP[@]}" -out /dev/null -secret /dev/null
    [[ -p ct.fifo && -c /dev/null ]]
}

test_pipe_with_no_reader() {
    make_files
    mkfifo fifo
    exec 7<>fifo
    exec 8>fifo 7<&-
    changes_nothing 1 'Broken pipe' with '>&8' "${ENCAP[@]}" -secret files/secret
}

test_failures_change_nothing() {
    local decap=(hqctool decap -inkey files/key.pem)
    make_files
    changes_nothing 1 'is 4 bytes' with '<<<old' "${decap[@]}" -secret files/secret
    changes_nothing 1 'is 4 bytes' with '<<<old' "${decap[@]}" -secret files/new
    changes_nothing 1 'No such file' "${ENCAP[@]}" -out files/ct -secret files/no/secret
    changes_nothing 1 'No such file' "${ENCAP[@]}" -out files/ct -secret files/new/
    changes_nothing 1 'Not a directory' "${ENCAP[@]}" -out files/ct -secret files/secret/
    changes_nothing 1 'Is a directory' "${ENCAP[@]}" -out files/ct -secret files
    changes_nothing 1 'name too long' "${ENCAP[@]}" -out files/ct -secret "files/$(seq -s x 100)"
    changes_nothing 1 'No space left' "${ENCAP[@]}" -out /dev/full -secret files/secret
    changes_nothing 1 'No space left' "${ENCAP[@]}" -out files/ct -secret /dev/full
    changes_nothing 1 'No space left' with '>>files/ct' "${ENCAP[@]}" -secret /dev/full
    changes_nothing 1 'File too large' prlimit --fsize=1000 "${ENCAP[@]}" -out files/ct -secret files/secret
    changes_nothing 1 'needs 32' "${ENCAP[@]}" -out files/ct -secret files/secret -pkeyopt hexikme:00

    refuses 'Is a directory' with '| cat >piped' "${ENCAP[@]}" -secret files
    assert_size piped 0
}

# In a user namespace with no mapping, even root must heed a file's mode.
test_permissions() {
    local encap=(unshare --user "${ENCAP[@]}" -out files/ct)
    requires_namespaces
    make_files
    chmod 400 files/secret
    changes_nothing 1 'files/secret: Permission denied' "${encap[@]}" -secret files/secret
    changes_nothing 1 'files/secret: Permission denied' "${ENCAP[@]}" -out files/ct -secret files/secret
    cp files/key.pem unreadable && chmod 200 unreadable
    refuses 'which may hold a key' "${encap[@]}" -secret unreadable
    mkdir -m 500 shut
    changes_nothing 1 'cannot make a file in its folder' "${encap[@]}" -secret shut/secret
    (umask 177 && "${encap[@]}" -secret secret)
    assert_pair files/ct secret
}

# after_mount SHELL-COMMAND COMMAND... runs both in a mount namespace of their own.
after_mount() {
    unshare --map-root-user --mount sh -ec "$1"'; exec "$@"' sh "${@:2}"
}

test_full_disk() {
    local fill='mount -t tmpfs -o size=4k none small; head -c 4096 /dev/zero >small/secret'
    requires_namespaces --mount
    make_files
    mkdir small
    changes_nothing 1 'small/secret: No space left' after_mount "$fill" \
        "${ENCAP[@]}" -out files/ct -secret small/secret
}

# A file that is mounted in place, as in a container, fails only at its rename.
test_second_rename_fails() {
    local pin='mount --bind files/secret files/secret'
    requires_namespaces --mount
    make_files
    changes_nothing 1 busy after_mount "$pin" "${ENCAP[@]}" -out files/ct -secret files/secret
    changes_nothing 1 busy after_mount "$pin" "${ENCAP[@]}" -out files/new -secret files/secret
    changes_nothing 1 busy with '>>files/ct' after_mount "$pin" "${ENCAP[@]}" -secret files/secret
}

test_without_descriptor_folder() {
    requires_namespaces --mount
    make_files
    cp files/secret old
    # shellcheck disable=SC2016 # the inner shell's own number
    after_mount 'mount -t tmpfs none /proc/$$/fd' "${ENCAP[@]}" -out files/ct -secret files/secret
    assert_pair files/ct files/secret
    refuses differ cmp old files/secret
    assert_equal "$(stat -c %a files/secret) $(find files -mindepth 1 | wc -l)" '600 4'
}

# It sleeps only at the FIFO.
test_signals_leave_nothing() {
    local signal status
    make_files
    mkfifo fifo
    describe_files >before
    for signal in TERM HUP KILL; do
        "${ENCAP[@]}" -out fifo -secret files/secret &
        servers=($!)
        await_server hqctool_is_asleep $!
        kill -$signal $!
        status=0
        wait $! || status=$?
        servers=()
        assert_equal "$(kill -l $status)" $signal
        describe_files | diff before -
    done
}

test_inputs_are_never_overwritten() {
    local name decap=(hqctool decap -in files/ct)
    make_files
    ln files/key.pem files/hard
    ln -s key.pem files/soft
    for name in ./files/key.pem files/hard files/soft; do
        changes_nothing 2 'file of -inkey' "${DECAP[@]}" -secret $name
        changes_nothing 2 'file of -inkey' with '<files/key.pem' "${decap[@]}" -inkey - -out $name
    done
    changes_nothing 2 'file of -inkey' with '7<files/hard' "${decap[@]}" -inkey /dev/fd/7 -out files/soft
    changes_nothing 2 'file of -inkey' with '>>files/key.pem' "${DECAP[@]}"
    changes_nothing 2 'file of -inkey' with '7<>files/key.pem' "${DECAP[@]}" -secret /dev/fd/7
    changes_nothing 2 'file of -inkey' with '>>files/key.pub' "${ENCAP[@]}" -secret files/secret
    changes_nothing 2 'file of -in;' "${DECAP[@]}" -out files/ct
    changes_nothing 2 'file of -in;' with '<files/ct' hqctool decap -inkey files/key.pem -out files/ct

    echo sesame >files/phrase
    for name in file:files/phrase fd:7 stdin; do
        changes_nothing 2 'file of -passin' with '7<files/phrase <&7' \
            "${DECAP[@]}" -passin $name -out files/phrase
    done
}

test_outputs_are_never_one_file() {
    make_files
    ln files/ct files/hard
    ln -s new files/dangling
    mkfifo fifo
    changes_nothing 2 'file of -out' "${ENCAP[@]}" -out files/ct -secret files/hard
    changes_nothing 2 'file of -out' "${ENCAP[@]}" -out files/new -secret files/../files/new
    changes_nothing 2 'file of -out' "${ENCAP[@]}" -out files/new -secret files/dangling
    changes_nothing 2 'file of -out' with '7>>files/ct' "${ENCAP[@]}" -out files/ct -secret /dev/fd/7
    changes_nothing 2 'share standard output' with '>>files/ct' "${ENCAP[@]}" -secret files/ct
    changes_nothing 2 'share a pipe' "${ENCAP[@]}" -out fifo -secret fifo
}

test_private_key_is_never_replaced() {
    local mode
    make_files
    for mode in 600 400; do
        chmod $mode files/key.pem
        changes_nothing 1 'will not replace files/key.pem, which holds a key' \
            "${ENCAP[@]}" -out files/ct -secret files/key.pem
        changes_nothing 1 'will not replace files/key.pem, which holds a key' \
            "${ENCAP[@]}" -out files/key.pem -secret files/new
        changes_nothing 1 'will not replace files/key.pem, which holds the key that -inkey gave' \
            with '< <(cat files/key.pem)' hqctool decap -inkey - -in files/ct -secret files/key.pem
    done
    chmod 600 files/key.pem
    ln -s key.pem files/soft
    changes_nothing 1 'holds a key' "${ENCAP[@]}" -out files/soft -secret files/new
    changes_nothing 1 'holds a key' with '7<>files/key.pem' "${ENCAP[@]}" -out files/ct -secret /dev/fd/7
    changes_nothing 1 'holds a key' with '1<>files/key.pem' "${ENCAP[@]}" -secret files/new
    changes_nothing 1 files/key.pem hqctool enable -config files/key.pem
}

make_keys_of_every_form() {
    local file
    cp "$SOURCE"/test/data/keys/HQC* .
    make_key other HQC-256-2025
    certify other
    openssl x509 -in other.crt -outform DER -out certificate.der
    openssl crl2pkcs7 -nocrl -certfile other.crt -outform DER -out certificates.p7b
    openssl pkcs12 -export -in other.crt -inkey other.pem -passout pass:sesame -out bundle.p12
    openssl pkey -in other.pem -text -noout -out dump.txt
    openssl pkey -in other.pem -pubout -outform DER | tail -c 7237 >public.raw
    openssl pkey -in ../files/key.pem -outform DER | tail -c 32 >seed.raw
    openssl genpkey -algorithm X25519 | openssl pkey -pubout -outform DER -out x25519.der
    openssl genpkey -quiet -algorithm RSA -pkeyopt rsa_keygen_bits:1024 -outform DER -out rsa.der
    openssl ecparam -name prime256v1 -genkey -noout -outform DER -out ec.der
    iconv -t UTF-16 other.pem >utf-16.pem
    tr -d '\n' <other.pem >one-line.pem
    sed /^-/d other.pem >no-boundaries.pem
    head -n 2 other.pub >cut.pem
    { seq 100000 && cat other.pem; } >after-text.pem
    tar cf archive.tar other.pem
    for file in ec.der public.raw seed.raw; do
        base64 $file >$file.base64
        od -An -v -tx1 $file >$file.hex
    done
    echo 'ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAABAgMEBQYHCAkKCwwNDg8QERITFBUWFxgZGhscHR4f' >ssh.pub
    echo '{"kty": "OKP", "crv": "X25519", "x": "AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8"}' >key.jwk
    printf 'AGE-SECRET-KEY-1%058d\n' 0 >age.identity
    printf 'age1%058d\n' 0 >age.recipient
    printf '\xfe\xed\xfe\xed%060d' 0 >java.jks
    printf '\x94\x58\x04%087d' 0 >secret.gpg
}

test_no_form_of_key_is_replaced() {
    local file count=0
    make_files
    mkdir keys
    (cd keys && make_keys_of_every_form)
    cp -a keys originals
    for file in keys/*; do
        refuses "will not replace $file, which holds a key" "${ENCAP[@]}" -out "$file" -secret secret
        refuses "will not replace $file, which holds" "${DECAP[@]}" -secret "$file"
        count=$((count + 1))
    done
    diff -r keys originals
    ((count >= 50))
    [[ ! -e secret ]]
}

test_contents_of_an_input_are_never_replaced() {
    local decap=(hqctool decap -inkey files/sealed.pem -in files/ct -secret files/phrase)
    make_files
    changes_nothing 1 'holds the ciphertext that -in gave' with '< <(cat files/ct)' \
        hqctool decap -inkey files/key.pem -secret files/ct
    openssl pkey -in files/key.pem -outform DER | tail -c 32 >files/seed
    changes_nothing 1 'holds the key that -inkey gave' \
        hqctool decap -inkey <(cat files/seed) -algorithm HQC-128 -in files/ct -secret files/seed

    printf 'sesame\nfor sealed.pem\n' >files/phrase
    openssl pkey -in files/key.pem -aes256 -passout file:files/phrase -out files/sealed.pem
    changes_nothing 1 "holds the key's passphrase" with '< <(cat files/phrase)' "${decap[@]}" -passin stdin
    PHRASE=sesame changes_nothing 1 "holds the key's passphrase" "${decap[@]}" -passin env:PHRASE
}

test_active_config_is_never_replaced() {
    make_files
    write_config files/own.cnf
    ln -s own.cnf files/link
    export OPENSSL_CONF=$PWD/files/own.cnf
    changes_nothing 1 'active config' "${ENCAP[@]}" -out files/own.cnf -secret files/secret
    changes_nothing 1 'active config' "${DECAP[@]}" -secret files/link
    changes_nothing 1 'active config' with '>>files/own.cnf' "${DECAP[@]}"
}

test_file_too_large_to_search_is_not_replaced() {
    make_files
    truncate -s 3G large
    refuses 'large is over 1 MiB' "${DECAP[@]}" -secret large
    assert_size large $((3 << 30))
}

test_other_files_are_replaced() {
    local size
    make_files
    for size in 0 1 32 64 1088 4433 9010 14477 1048576; do
        openssl enc -aes-128-ctr -K "$(printf %032x $size)" -iv "$(printf %032x 0)" \
            -in <(head -c $size /dev/zero) | tee ct >secret
        "${ENCAP[@]}" -out ct -secret secret
        assert_pair ct secret
    done
    base64 ct >ct.base64
    od -An -tx1 secret >secret.hex
    "${ENCAP[@]}" -out ct.base64 -secret secret.hex
    assert_pair ct.base64 secret.hex

    # Nothing is lost by writing after a key.
    { cat files/key.pub && "${ENCAP[@]}" -secret secret; } >message
    assert_pair <(tail -c 4433 message) secret
}

test_config_keeps_its_extended_attributes() {
    requires_programs python3
    # user::rw- user:12:r-- group::--- mask::r-- other::---, as Linux stores it
    local list=0200000001000600ffffffff020004000c00000004000000ffffffff10000400ffffffff20000000ffffffff
    local show='import os; print([(n, os.getxattr("etc/own.cnf", n)) for n in sorted(os.listxattr("etc/own.cnf"))])'
    mkdir etc
    : >etc/own.cnf
    python3 -c "import os
os.setxattr('etc/own.cnf', 'user.origin', b'by\0hand')
os.setxattr('etc/own.cnf', 'user.empty', b'')
os.setxattr('etc', 'system.posix_acl_default', bytes.fromhex('$list'))" || skip 'no attributes here'
    python3 -c "$show" >before
    hqctool enable -config etc/own.cnf
    assert_has etc/own.cnf 'BEGIN hqctool'
    python3 -c "$show" | cmp - before
    hqctool disable -config etc/own.cnf
    python3 -c "$show" | cmp - before
}
