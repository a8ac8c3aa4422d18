#!/bin/sh
# Usage: test/ct/beyond_valgrind.sh CHECK FOLDER BACKEND SECRETS SUBJECT...
# Checks a back end that Valgrind cannot run, with the programs in FOLDER. This also runs under
# Bochs, where the shell is BusyBox. A SUBJECT is hqc or fields, and CHECK is one of
#
#   trace   that many secrets must leave the same trace, and nothing on the stack
#   msan    MemorySanitizer must find no branch or address that depends on a secret
set -eu

check=$1 folder=$2 backend=$3 secrets=$4
shift 4

must_pass() {
    "$@" || { echo "failed: $*" && exit 1; }
}

# must_report TEXT COMMAND...
must_report() {
    text=$1
    shift
    if report=$("$@" 2>&1) || [ "${report#*"$text"}" = "$report" ]; then
        echo "$report" && echo "a deliberate leak went unnoticed by: $*" && exit 1
    fi
}

check_trace() {
    must_report 'a branch differs' "$folder/ct_trace" leaky-branch "$backend" "$secrets"
    must_report 'an address differs' "$folder/ct_trace" leaky-address "$backend" "$secrets"
    case $backend in
    *512*) must_report 'an address differs' "$folder/ct_trace" leaky-mask "$backend" "$secrets" ;;
    esac
    for subject; do
        must_pass "$folder/ct_trace" "$subject" "$backend" "$secrets"
        must_pass "$folder/ct_check" "$subject-stack" "$backend"
    done
}

check_msan() {
    for leak in branch address unused-load table; do
        must_report use-of-uninit "$folder/ct_check" "leaky-$leak" "$backend"
    done
    for subject; do
        must_pass "$folder/ct_check" "$subject" "$backend"
    done
}

"check_$check" "$@"
