#!/usr/bin/env bash
# Usage: test/cross/constant_time.sh QEMU ROOT CT_CHECK BACKEND SUBJECT...
# Follows secrets through another CPU's machine code, with that CPU's Valgrind inside qemu.
# ROOT holds the target's valgrind, libc6 and libc6-dbg.
set -euo pipefail

readonly FINDING=99
qemu=$1 root=$2 program=$3 backend=$4

# The launcher cannot start a tool inside qemu, so we start it ourselves.
export VALGRIND_LIB=$root/usr/libexec/valgrind VALGRIND_LAUNCHER=$root/usr/bin/valgrind.bin

# expect STATUS SUBJECT
expect() {
    local status=0
    "$qemu" -L "$root" "$VALGRIND_LIB"/memcheck-*-linux --quiet "--error-exitcode=$FINDING" \
        "$program" "$2" "$backend" || status=$?
    ((status == $1)) || { echo "$2 on $backend: exit status $status, not $1" && exit 1; }
}

for subject in "${@:5}"; do
    expect 0 "$subject"
done
expect "$FINDING" leaky-branch
expect "$FINDING" leaky-address

# Frames differ between CPUs too. This check needs no Valgrind.
"$qemu" -L "$root" "$program" stack "$backend"
