# shellcheck shell=bash
# How "hqctool enable" and "disable" treat the file: its bytes, its metadata and the marked block.

count_blocks() {
    grep -c '^# BEGIN hqctool enable' "$1" || true
}

assert_loads_module() {
    OPENSSL_CONF=$1 prints 'HQC Provider' openssl list -providers
}

assert_round_trip() {
    cp "$1" before
    hqctool enable -config "$1"
    assert_loads_module "$1"
    hqctool disable -config "$1"
    cmp before "$1"
}

test_disable_gives_back_every_byte() {
    local text
    for text in 'a = b' '# no line end' 'a = b\n\n\n' 'a = b\r' 'a = b\r\nc = d' 'a = b\r\nc = d\n' \
        '\xef\xbb\xbfa = b\n' '\xef\xbb\xbf' 'a = b\\\n' 'a = b\x5c' '# caf\xe9 %s\n' \
        '.pragma dollarid:on\n'; do
        printf %b "$text" >odd.cnf
        assert_round_trip odd.cnf
        [[ $text != *xef* ]] || continue # a byte-order mark can only come first
        { policy_config && printf %b "$text"; } >odd.cnf # and now the block goes last
        assert_round_trip odd.cnf
    done
}

test_line_ends_follow_the_file() {
    make_config crlf
    hqctool enable -config crlf.cnf
    assert_equal "$(grep -c $'\r$' crlf.cnf)" "$(wc -l <crlf.cnf)"

    make_config debian
    hqctool enable -config debian.cnf
    sed -i 's/$/\r/' debian.cnf
    prints 'The block is gone' hqctool disable -config debian.cnf
    assert_lacks out edited
    cmp debian.cnf crlf.original
}

test_dry_run_prints_what_enable_writes() {
    make_config debian
    hqctool enable -config debian.cnf -prefer -dry-run >block
    cmp debian.cnf debian.original
    hqctool enable -config debian.cnf -prefer
    cat block debian.original | cmp - debian.cnf
}

test_running_again_replaces_the_block() {
    local inode
    make_config debian
    hqctool enable -config debian.cnf
    cp debian.cnf once
    inode=$(stat -c %i debian.cnf)
    prints 'in reserve in debian.cnf already' hqctool enable -config debian.cnf
    assert_equal "$(stat -c %i debian.cnf)" "$inode"
    hqctool enable -config debian.cnf -prefer
    assert_equal "$(count_blocks debian.cnf)" 1
    hqctool enable -config debian.cnf
    cmp debian.cnf once
    hqctool disable -config debian.cnf
    prints 'has no block' hqctool disable -config debian.cnf
    cmp debian.cnf debian.original
}

test_active_config_is_the_default() {
    make_config debian
    OPENSSL_CONF=$PWD/debian.cnf prints "in $PWD/debian.cnf" hqctool enable
    assert_equal "$(count_blocks debian.cnf)" 1
    OPENSSL_CONF=$PWD/debian.cnf hqctool disable
    cmp debian.cnf debian.original
}

test_lines_added_after_the_block() {
    make_config debian
    make_server_certificate
    hqctool enable -config debian.cnf
    echo 'CN = added' | tee -a debian.original >>debian.cnf
    OPENSSL_CONF=debian.cnf prints added openssl req -new -key key.pem -noout -subject
    cp debian.cnf again.cnf
    hqctool disable -config debian.cnf
    cmp debian.cnf debian.original
    hqctool enable -config again.cnf
    hqctool disable -config again.cnf
    cmp again.cnf debian.original

    printf %s "$(policy_config)" >joined.cnf # the block goes after a file's own list
    hqctool enable -config joined.cnf
    echo 'c = d' >>joined.cnf
    hqctool disable -config joined.cnf
    assert_equal "$(tail -n 2 joined.cnf)" $'O = Example\nc = d'
}

test_edited_block_is_never_lost_in_silence() {
    local mark
    make_config debian
    hqctool enable -config debian.cnf
    sed -i '/^# END hqctool/i my own words' debian.cnf
    cp debian.cnf edited
    refuses 'the block has been edited' hqctool enable -config debian.cnf -prefer
    cmp debian.cnf edited
    refuses 'standard output' sh -c 'hqctool disable -config debian.cnf >/dev/full'
    cmp debian.cnf edited
    prints 'my own words' hqctool disable -config debian.cnf
    cmp debian.cnf debian.original

    for mark in BEGIN END; do
        hqctool enable -config debian.cnf
        sed -i "/^# $mark hqctool/s/\$/ and my own words/" debian.cnf
        prints 'my own words' hqctool disable -config debian.cnf
    done
}

test_damaged_block_is_left_alone() {
    local script command line
    make_config debian
    hqctool enable -config debian.cnf
    for script in '/^# END hqctool/d' '/^# BEGIN hqctool/d' '/^# BEGIN hqctool/p' '/^# END hqctool/p'; do
        sed "$script" debian.cnf | tee damaged >damaged.cnf
        for command in enable disable; do
            refuses 'this mark is not one of a single pair' hqctool "$command" -config damaged.cnf
            line=$(sed -E 's/.*, line ([0-9]+):.*/\1/' out)
            prints ' hqctool enable' sed -n "${line}p" damaged
            cmp damaged damaged.cnf
        done
    done
}

test_links_mode_and_owner_are_kept() {
    local before
    make_config debian
    mkdir etc lib && mv debian.cnf etc && ln -s ../etc/debian.cnf lib/openssl.cnf
    chmod 0640 etc/debian.cnf
    chown 12:34 etc/debian.cnf 2>/dev/null || true # only root may
    before=$(stat -c '%a %u %g' etc/debian.cnf)
    assert_round_trip lib/openssl.cnf
    [[ -L lib/openssl.cnf ]]
    assert_equal "$(stat -c '%a %u %g' etc/debian.cnf)" "$before"
    assert_equal "$(ls -A etc) $(ls -A lib)" 'debian.cnf openssl.cnf'
}

test_access_control_list_is_kept() {
    requires_programs python3
    make_config debian
    # user::rw- user:12:r-- group::--- mask::r-- other::---, as Linux stores it
    local list=0200000001000600ffffffff020004000c00000004000000ffffffff10000400ffffffff20000000ffffffff
    local start='import os; place = "debian.cnf", "system.posix_acl_access"'
    python3 -c "$start; os.setxattr(*place, bytes.fromhex('$list'))" || skip "no ACLs here"
    hqctool enable -config debian.cnf
    prints "$list" python3 -c "$start; print(os.getxattr(*place).hex())"
}

test_extended_attributes_are_kept() {
    local start='import os; place = "debian.cnf", "user.note"'
    requires_programs python3
    make_config debian
    python3 -c "$start; os.setxattr(*place, b'ticket 7')" || skip "no extended attributes here"
    assert_round_trip debian.cnf
    prints 'ticket 7' python3 -c "$start; print(os.getxattr(*place))"
}

test_parting_a_hard_link_is_told() {
    local command
    make_config debian
    for command in enable disable; do
        ln -f debian.cnf other.cnf
        prints 'was a hard link' hqctool "$command" -config debian.cnf
    done
}

test_waiting_for_the_lock_is_told_at_once() {
    make_config debian
    exec 9<.
    flock 9
    in_background log sh -c 'exec hqctool enable -config debian.cnf 9<&-'
    await_server grep -q 'waiting up to 60 seconds' log
    cmp debian.cnf debian.original
    exec 9<&-
    wait $!
    assert_loads_module debian.cnf
}

# Each sample is KIND.cnf of configs.sh, as one kind of "enable -prefer -group HQC192" left it.
test_blocks_of_every_version() {
    local sample kind
    for sample in "$SOURCE"/test/data/blocks/*.cnf; do
        kind=$(basename "${sample##*-}" .cnf)
        make_config "$kind"
        cp "$sample" stored.cnf
        prints 'The block is gone' hqctool disable -config stored.cnf
        assert_lacks out edited
        cmp stored.cnf "$kind.original"

        cp "$sample" stored.cnf
        hqctool enable -config stored.cnf -refresh
        hqctool enable -config "$kind.cnf" -prefer -group HQC192
        cmp stored.cnf "$kind.cnf"
    done
}

test_all_reaches_only_the_blocks_of_this_module() {
    local name
    mkdir etc other
    cp "$BUILD/hqctool" "$BUILD/hqc.so" other
    for name in openssl service foreign broken plain; do
        debian_config >"etc/$name.cnf"
    done
    mkfifo etc/fifo.cnf
    other/hqctool enable -config etc/foreign.cnf
    cp etc/foreign.cnf foreign
    for name in openssl service broken; do
        hqctool enable -config "etc/$name.cnf"
    done
    prints 'etc/service.cnf already' hqctool enable -refresh -all -config etc/openssl.cnf
    echo 'two words' >>etc/broken.cnf
    hqctool disable -all -config etc/openssl.cnf
    assert_equal "$(grep -rl hqctool etc)" etc/foreign.cnf
    cmp foreign etc/foreign.cnf
    exits 2 '-all needs -refresh' hqctool enable -all
}

# Runs a command without root's right to ignore permissions and to give files away.
unprivileged() {
    if ((EUID == 0)); then
        setpriv --bounding-set=-dac_override,-chown,-fowner "$@"
    else
        "$@"
    fi
}

test_file_that_we_may_not_replace() {
    unprivileged true || skip "this cannot drop root's rights"
    make_config debian
    chmod 0444 debian.cnf
    refuses 'cannot write debian.cnf: Permission denied' unprivileged hqctool enable -config debian.cnf
    prints BEGIN unprivileged hqctool enable -config debian.cnf -dry-run

    chmod 0666 debian.cnf
    if chown 12:34 debian.cnf 2>/dev/null; then
        refuses 'and keep its owner' unprivileged hqctool enable -config debian.cnf
    fi
    cmp debian.cnf debian.original
}

with_small_files() {
    (ulimit -f 1 && "$@")
}

test_failed_write_changes_nothing() {
    mkdir etc
    { debian_config && printf '#%600s\n' ''; } | tee original >etc/openssl.cnf
    refuses 'File too large' with_small_files hqctool enable -config etc/openssl.cnf
    cmp original etc/openssl.cnf
    assert_equal "$(ls -A etc)" openssl.cnf
}

test_concurrent_runs_take_turns() {
    local runs=() run
    make_config debian
    for run in enable 'enable -prefer' disable 'enable -group HQC128'; do
        # shellcheck disable=SC2086
        hqctool $run -config debian.cnf &
        runs+=($!)
    done
    for run in "${runs[@]}"; do
        wait "$run"
    done
    (($(count_blocks debian.cnf) <= 1))
    hqctool disable -config debian.cnf
    cmp debian.cnf debian.original
}

# Opening the FIFO holds enable in its first parse, after it has read the file.
test_change_by_another_program_is_not_overwritten() {
    local run status=0
    mkfifo pause
    echo ".include $PWD/pause" >busy.cnf
    in_background out hqctool enable -config busy.cnf
    run=$!
    exec 9>pause
    echo '# new' >>busy.cnf
    rm pause && : >pause
    exec 9>&-
    wait "$run" || status=$?
    assert_equal "$status" 1
    assert_has out 'another program has just changed busy.cnf'
    assert_equal "$(tail -n 1 busy.cnf)" '# new'
}

test_odd_names_stay_text() {
    # shellcheck disable=SC2016
    local folder=$'a "b" #c $HOME ${d} \\ \'e\' %s\n.include x\r\xe9 '
    mkdir "$folder"
    cp "$BUILD/hqctool" "$BUILD/hqc.so" "$folder"
    printf '%s\n' 'openssl_conf = my init' '[ my init ]' 'ssl_conf = "my#ssl"' '[my\#ssl]' \
        'system_default = tls' '[tls]' 'Groups = "P-384 : X25519"' | tee original >"$folder/my.cnf"
    "$folder/hqctool" enable -config "$folder/my.cnf" >out
    assert_has out '\x0a.include x\x0d\xe9'
    assert_meets_hqc_peers "$PWD/$folder/my.cnf"
    hqctool disable -config "$folder/my.cnf"
    cmp original "$folder/my.cnf"
}

test_what_is_no_config() {
    local command
    printf 'a\0 \0=\0' >utf16.cnf
    head -c 1100000 /dev/zero >large.cnf
    mkfifo fifo
    debian_config | tr '\n' '\r' >cr.cnf
    refuses 'lines that end in CR alone' hqctool enable -config cr.cnf
    for command in enable disable; do
        refuses 'cannot open missing.cnf: No such file' hqctool "$command" -config missing.cnf
        refuses 'is not a regular file' hqctool "$command" -config .
        refuses 'is not a regular file' hqctool "$command" -config fifo
        refuses 'not standard input' hqctool "$command" -config -
        refuses 'as UTF-16 does' hqctool "$command" -config utf16.cnf
        refuses 'is over 1 MiB' hqctool "$command" -config large.cnf
        OPENSSL_CONF='' refuses 'no config is active' hqctool "$command"
    done
}

test_refuses_a_module_that_another_user_can_replace() {
    local path
    mkdir bin
    cp "$BUILD/hqctool" "$BUILD/hqc.so" bin
    make_config empty
    for path in bin bin/hqc.so; do
        chmod o+w $path
        refuses "other users can write to $PWD/$path," bin/hqctool enable -config empty.cnf
        chmod o-w $path
    done
    chown 12 bin 2>/dev/null || skip "the rest needs root"
    refuses "user 12 owns $PWD/bin" bin/hqctool enable -config empty.cnf
    cmp empty.cnf empty.original
    chown 12 empty.cnf
    bin/hqctool enable -config empty.cnf
}

# The README's three commands, with a prefix and a config of our own.
test_from_a_clone_and_back() {
    [[ -n ${HQC_TEST_ALL-} ]] || skip "this builds everything again; set HQC_TEST_ALL"
    requires_programs git
    requires_same_openssl_as /usr/bin/openssl
    git clone --quiet "file://$SOURCE" clone
    make_config debian
    export OPENSSL_CONF=$PWD/debian.cnf

    clone/run install prefix
    rm -rf clone
    cmp debian.cnf debian.original
    prints 'HQC is in reserve' prefix/bin/hqctool enable
    assert_has debian.cnf "$PWD/prefix/"
    assert_meets_hqc_peers "$OPENSSL_CONF"
    prefix/bin/hqctool disable
    cmp debian.cnf debian.original
}
