# shellcheck shell=bash
# age-plugin-hqc, with this suite as its client: what age itself never sends, and bad input.

SMALL=$SOURCE/test/data/age/HQC192-X25519 LARGE=$SOURCE/test/data/age/HQC256-X448
FIRST_KEY='the 1st file key' SECOND_KEY='the 2nd file key'

# stanza WORDS [BODY]
stanza() {
    local text
    text=$(printf %s "${2-}" | base64 -w 0 | tr -d =)
    echo "-> $1"
    fold -w 64 <<<"$text"
    ((${#text} == 0 || ${#text} % 64 != 0)) || echo
}

# talk MACHINE sends standard input as phase 1, and agrees to everything. It leaves the plugin's
# side in `answer`, and the first line of each of its stanzas in `commands`.
talk() {
    local status=0
    { cat && stanza 'done' && printf -- '-> ok\n\n%.0s' {1..20}; } >sent
    "$BUILD/age-plugin-hqc" "--age-plugin=$1-v1" <sent >answer || status=$?
    sed -n 's/^-> //p' answer | paste -sd , >commands
    return $status
}

# body_of NUMBER prints the body of that stanza of the answer, in base64.
body_of() {
    awk -v wanted="$1" '/^-> / { count++; next } count == wanted' answer
}

# fails_with MACHINE COMMANDS TEXT: the first command is an error with this text.
fails_with() {
    refuses "$3" talk "$1"
    assert_equal "$(cat commands)" "$2"
    body_of 1 | tr -d '\n' | sed 's/$/===/' | { base64 -d 2>/dev/null || true; } >message
    assert_has message "$3"
}

# model EXPRESSION prints a value, with the model's names at hand.
model() {
    PYTHONPATH=$SOURCE/test/model python3 -B -c "from age_model import *; print($1)"
}

# Writes small-0, large-0, small-1 and large-1: the bodies for each key and file.
wrap_two_files() {
    {
        stanza 'grease-1 with arguments' 'a body of just forty-eight bytes, on a full line'
        stanza "add-recipient $(cat "$SMALL.recipient")"
        stanza wrap-file-key "$FIRST_KEY"
        stanza extension-labels
        stanza "add-identity $(cat "$LARGE.identity")"
        stanza wrap-file-key "$SECOND_KEY"
        stanza extension-labels
    } | talk recipient
    body_of 2 >small-0 && body_of 3 >large-0 && body_of 4 >small-1 && body_of 5 >large-1
}

# header_stanza FILE-INDEX BODY-FILE
header_stanza() {
    [[ $2 == small* ]] && echo "-> recipient-stanza $1 hqc192-x25519" || echo "-> recipient-stanza $1 hqc256-x448"
    cat "$2"
}

test_several_keys_and_files() {
    local each='recipient-stanza N hqc192-x25519,recipient-stanza N hqc256-x448'
    wrap_two_files
    assert_equal "$(cat commands)" "labels postquantum,${each//N/0},${each//N/1},done"
    refuses differ cmp small-0 small-1
    {
        stanza "add-identity $(cat "$SMALL.identity")"
        stanza 'recipient-stanza 0 X25519 an argument' 'not ours'
        header_stanza 0 small-0
        header_stanza 0 large-0
        stanza 'grease-2'
        stanza 'add-recipient unknown in this machine'
        stanza 'recipient-stanza 1 hqc192-x25519-of-another-plugin'
        stanza "add-identity $(cat "$LARGE.identity")"
        header_stanza 2 large-1
    } | talk identity
    { stanza 'file-key 0' "$FIRST_KEY" && stanza 'file-key 2' "$SECOND_KEY" && stanza 'done'; } | cmp - answer
}

test_labels_only_if_asked() {
    { stanza "add-recipient $(tr '[:lower:]' '[:upper:]' <"$SMALL.recipient")" &&
        stanza wrap-file-key "$FIRST_KEY"; } | talk recipient
    assert_equal "$(cat commands)" 'recipient-stanza 0 hqc192-x25519,done'
}

test_wrong_key_gets_nothing() {
    make_key other HQC192-X25519
    wrap_two_files
    { stanza "add-identity $(hqctool age -inkey other.pem)" && header_stanza 0 small-0; } | talk identity
    assert_equal "$(cat commands)" 'done'
}

test_damaged_stanza_stops_only_its_file() {
    wrap_two_files
    sed 2d large-0 >large-cut
    {
        stanza "add-identity $(cat "$SMALL.identity")"
        header_stanza 0 small-0
        stanza 'recipient-stanza 0 X25519 argument'
        header_stanza 0 large-cut
        header_stanza 1 small-1
    } | fails_with identity 'error stanza 0 2,file-key 1,done' 'stanza 3 of the file is damaged or cut short'

    head -c 9042 /dev/zero | base64 -w 64 >small-zeros
    { stanza "add-identity $(cat "$SMALL.identity")" && header_stanza 0 small-zeros; } |
        fails_with identity 'error stanza 0 0,done' "cannot open the file's hqc192-x25519 stanza"
}

# bad_key KIND TEXT MESSAGE: after a good key, it gets an error, and no stanza is sent.
bad_key() {
    { stanza "add-$1 $(cat "$SMALL.$1")" && stanza "add-$1 $2" && stanza wrap-file-key "$FIRST_KEY"; } |
        fails_with recipient "error $1 1,done" "$3"
}

test_damaged_keys() {
    local kind text
    for kind in recipient identity; do
        text=$(cat "$SMALL.$kind")
        bad_key $kind "${text:0:60}" "the $kind is damaged or cut short: its checksum is wrong"
        bad_key $kind "${text:0:30}7${text:31}" 'its checksum is wrong'
        bad_key $kind "${text:0:30}!${text:31}" 'a character that Bech32 lacks'
        bad_key $kind "${text:0:30}qQ${text:32}" 'letters of both cases'
        bad_key $kind "${text:0:30} ${text:30}" 'must be one word'
        bad_key $kind "${text:0:5}" "the $kind does not start with"
    done
    bad_key recipient "$text" 'the recipient does not start with age1hqc1'
    assert_lacks out "${text:20:20}"

    wrap_two_files
    { stanza 'add-identity A' && stanza "add-identity $text" && stanza 'add-identity B' &&
        header_stanza 0 small-0; } | fails_with identity 'error identity 0,error identity 2,done' identity
}

test_bad_keys_with_good_checksums() {
    requires_programs python3
    bad_key identity "$(model 'bech32(IDENTITY, bytes([3] * 32))')" 'its key is 31 bytes; HQC192-X25519 needs 32'
    bad_key identity "$(model 'bech32(IDENTITY, bytes([7] * 33))')" 'is of type 7, which this release'
    bad_key identity "$(model 'bech32(IDENTITY, b"")')" 'holds no key'
    bad_key recipient "$(model 'bech32(RECIPIENT, bytes([5] * 4547))')" 'is 4546 bytes; HQC256-X448 needs 7293'
    bad_key recipient "$(model 'bech32(RECIPIENT, bytes([3] + [255] * 4546))')" padding
    # The curve's point is of small order, which may show only once other stanzas are made.
    bad_key recipient "$(model 'bech32(RECIPIENT, bytes([3] + [0] * 4546))')" HQC192-X25519
}

test_malformed_stanzas() {
    local text message machine
    while IFS='|' read -r text message; do
        for machine in recipient identity; do
            { stanza grease && printf %b "$text"; } |
                fails_with $machine 'error internal,done' "stanza 2 from age $message"
        done
    done <<'END'
hello\n\n|does not start with '-> '
\n|does not start with '-> '
-> \n\n|has an empty argument
-> a  b\n\n|has an empty argument
-> a\r\n\r\n|has a carriage return
-> a\0b\n\n|has a byte that is not printable ASCII
-> a\n|is cut short: its body lacks a last, shorter line
-> a\nAA==\n|has a damaged body
-> a\nAB\n|has a damaged body
-> a\nAAAAA\n|has a damaged body
-> a\nAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA\n|has a body line of over 64
END
    stanza wrap-file-key short | fails_with recipient 'error internal,done' 'the file key is 5 bytes'
    for text in 0 'x X25519' '-1 X25519' '99999999999999999999 X25519'; do
        stanza "recipient-stanza $text" | fails_with identity 'error internal,done' "its file's number"
    done
    { stanza 'recipient-stanza 1 a' && stanza 'recipient-stanza 0 a'; } |
        fails_with identity 'error internal,done' 'out of order'
}

test_client_that_leaves() {
    local plugin=("$BUILD/age-plugin-hqc" --age-plugin=recipient-v1)
    refuses 'stanza 1 from age is missing' "${plugin[@]}"
    printf -- '-> add-recipient age1' | refuses 'stanza 1 from age is cut short' "${plugin[@]}"
    { stanza extension-labels && stanza 'done'; } | refuses 'stanza 3 from age is missing' "${plugin[@]}"
}

# repeat COUNT LINE...
repeat() {
    awk 'BEGIN { for (i = 0; i < ARGV[1]; i++) for (j = 2; j < ARGC; j++) print ARGV[j] }' "$@"
}

test_limits() {
    local line fail=(fails_with identity 'error internal,done')
    line=$(printf %064d 0)
    { echo '-> grease' && repeat 16000 "$line" && echo; } | tee largest | talk identity
    { echo '-> grease' && repeat 16400 "$line" && echo; } | "${fail[@]}" 'is over 1 MiB'
    printf -- '-> %02000000d\n\n' 0 | "${fail[@]}" 'is over 1 MiB'
    repeat 9999 '-> grease' '' | talk identity
    repeat 10000 '-> grease' '' | "${fail[@]}" 'over 10000 commands'
    repeat 1001 '-> add-identity A' '' | "${fail[@]}" 'over 1000 keys'
    repeat 101 '-> add-identity A' '' '-> recipient-stanza 0 a' '' | "${fail[@]}" 'over 10000 pairs'
    for _ in {1..65}; do cat largest; done | refuses 'over 64 MiB' talk identity
    refuses 'not printable ASCII' "$BUILD/age-plugin-hqc" --age-plugin=identity-v1 </dev/zero
}
