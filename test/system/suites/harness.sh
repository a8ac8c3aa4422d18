# shellcheck shell=bash
# The harness itself: a test passes only if it ran to its end and nothing in it failed.

# verdict_is STATUS BODY
verdict_is() {
    printf 'test_it() {\n%s\n}\n' "echo started; $2" >suite.sh
    exits "$1" started "$SOURCE/test/system/harness.sh" "$BUILD" "$PWD/suite.sh" it
}

# shellcheck disable=SC2016 # the inner harness expands these
test_verdicts() {
    verdict_is 0 'assert_equal 1 1'
    verdict_is 1 'assert_equal 1 2'
    verdict_is 1 'false; true'
    verdict_is 1 'exit 0'
    verdict_is 1 'assert_equal "$(false)" ""'
    verdict_is 1 'for each in $(false); do false; done'
    verdict_is 1 'while read -r; do false; done < <(false)'
    verdict_is 1 'echo text >file; assert_has file ""'
    verdict_is 1 'sh -c "exit 77"'
    verdict_is 77 'skip on purpose'
    verdict_is 77 'requires_openssl 99.0'
}

test_a_new_process_never_shows_an_old_log() {
    for _ in {1..50}; do
        echo old >log
        in_background log true
        [[ ! -s log ]] || fail "the old log is still there"
    done
    stop_servers
    assert_equal "$(jobs -rp)" ''
}
