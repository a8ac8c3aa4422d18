#!/usr/bin/env bash
# Usage: test/cross/constant_time.sh QEMU ROOT CT_CHECK BACKEND SUBJECT...
# Follows secrets through another CPU's machine code, with that CPU's Valgrind inside qemu.
# ROOT holds the target's valgrind, libc6 and libc6-dbg.
set -euo pipefail

readonly FINDING=99
(($# > 4)) || { echo "there is no subject to check" && exit 1; }
qemu=$1 root=$2 program=$3 backend=$4

# The launcher cannot start a tool inside qemu, so we start it ourselves.
export VALGRIND_LIB=$root/usr/libexec/valgrind VALGRIND_LAUNCHER=$root/usr/bin/valgrind.bin

# expect STATUS SUBJECT
expect() {
    local status=0
    "$qemu" -L "$root" "$VALGRIND_LIB"/memcheck-*-linux --quiet "--error-exitcode=$FINDING" \
        --vex-iropt-register-updates=allregs-at-each-insn "$program" "$2" "$backend" || status=$?
    ((status == $1)) || { echo "$2 on $backend: exit status $status, not $1" && exit 1; }
}

for subject in "${@:5}"; do
    expect 0 "$subject"
done
for leak in branch address unused-load; do
    expect "$FINDING" "leaky-$leak"
done

# Frames differ between CPUs too. This check needs no Valgrind.
for subject in "${@:5}"; do
    "$qemu" -L "$root" "$program" "$subject-stack" "$backend"
done
for leak in depth residue; do
    report=$("$qemu" -L "$root" "$program" "leaky-$leak" "$backend" 2>&1 || true)
    [[ $report == *'a leak leaves'* ]] || { echo "leaky-$leak went unnoticed: $report" && exit 1; }
done
