#!/usr/bin/env bash
# Usage: test/cross/bochs.sh CPU FILE... <SCRIPT
# Boots Linux under Bochs, runs the shell script there with `set -e`, and gives its output and its
# status. The machine has each file or folder, and each program's libraries, at the same path as
# here. It has no disk and no network. CPU is a model of Bochs's, with any options after a comma.
#
# With no arguments, this only fetches what it needs.
set -euo pipefail

readonly MOST_SECONDS=3600
project=$(realpath "$(dirname "$0")/../..")
bochs=$project/build-prefixes/bochs

# Debian 12's Bochs 2.7 computes GFNI wrongly.
fetch() {
    [[ $(uname -m) == x86_64 ]] || { echo "bochs: this needs an x86-64 host" >&2 && exit 2; }
    "$project/run" need cpio xorriso bsdutils ncurses-base
    "$project/test/cross/unpack.sh" debian-13 "$bochs" bochs bochs-term bochsbios vgabios \
        linux-image-cloud-amd64 isolinux syslinux-common busybox-static
}

with_libraries() {
    realpath --no-symlinks "$@"
    { ldd "$@" 2>/dev/null || true; } | sed -nE 's|^\t(.* => )?(/[^ ]+) \(0x.*|\2|p'
}

write_root() {
    mkdir -p "$work/root/"{bin,dev,proc,tmp}
    with_libraries "$@" | sort -u |
        xargs -d '\n' cp --parents --recursive --dereference --target-directory "$work/root"
    cp "$bochs/usr/bin/busybox" "$work/root/bin"
    { printf 'cd %q\n' "$PWD" && cat; } >"$work/root/script"
    mkdir -p "$work/root$PWD"
    cat >"$work/root/init" <<'END'
#!/bin/busybox sh
export PATH=/bin
busybox mount -t proc proc /proc
busybox mount -t devtmpfs dev /dev
exec >/dev/ttyS1 2>&1
busybox stty -F /dev/ttyS1 115200 -opost
busybox sh -e /script
echo "exit status $?"
busybox stty -F /dev/ttyS1 115200 # waits until all is sent
busybox poweroff -f
END
    chmod +x "$work/root/init"
}

write_disc() {
    # Bochs's XSAVE disagrees with its own CPUID on compaction and on protection keys, and its fast
    # short REP MOVSB with Linux's memmove. Nothing of ours uses these.
    local options='console=ttyS0 quiet nosmp clearcpuid=321,323,580,515,516'
    # These only shorten the boot.
    options+=' mitigations=off noreplace-smp nokaslr cryptomgr.notests'
    options+=' initcall_blacklist=load_system_certificate_list,tracer_init_tracefs,init_kprobes'
    mkdir "$work/disc"
    cp "$bochs"/boot/vmlinuz-* "$work/disc/linux"
    cp "$bochs/usr/lib/ISOLINUX/isolinux.bin" "$bochs/usr/lib/syslinux/modules/bios/ldlinux.c32" \
        "$work/disc"
    (cd "$work/root" && find . | cpio --quiet --create --format newc) >"$work/disc/root"
    echo "default linux initrd=root $options" >"$work/disc/isolinux.cfg"
    xorriso -as mkisofs -quiet -o "$work/disc.iso" -b isolinux.bin -no-emul-boot \
        -boot-load-size 4 -boot-info-table "$work/disc" 2>"$work/log"
}

boot() {
    cat >"$work/bochsrc" <<END
cpu: model=$1, ips=200000000, reset_on_triple_fault=0
memory: guest=512, host=512
romimage: file=$bochs/usr/share/bochs/BIOS-bochs-latest, options=fastboot
vgaromimage: file=$bochs/usr/share/vgabios/vgabios.bin
display_library: term
sound: driver=dummy
speaker: enabled=0
clock: sync=none
ata0-master: type=cdrom, path=disc.iso, status=inserted
boot: cdrom
com1: enabled=1, mode=file, dev=kernel
com2: enabled=1, mode=file, dev=output
log: log
panic: action=fatal
END
    # Debian's build has no way to run without a display, so `script` gives it a terminal.
    (cd "$work" && BOCHS=$bochs/bin/bochs-bin TERM=vt100 \
        LTDL_LIBRARY_PATH=$bochs/usr/lib/x86_64-linux-gnu/bochs/plugins \
        script --quiet --command "timeout --foreground $MOST_SECONDS \"\$BOCHS\" -q -f bochsrc" \
        screen >/dev/null </dev/null)
}

fetch
(($#)) || exit 0
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
write_root "${@:2}"
write_disc
boot "$1"
touch "$work/output" "$work/kernel"
sed '$ { /^exit status/d }' "$work/output"
status=$(sed -n '$ s/^exit status //p' "$work/output")
if [[ -z $status ]]; then
    echo "bochs: the machine stopped before its script ended" >&2
    tail -n 20 "$work/kernel" "$work/log" >&2
fi
exit "${status:-1}"
