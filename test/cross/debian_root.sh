#!/usr/bin/env bash
# Usage: test/cross/debian_root.sh SUITE FOLDER [COMMAND...]
# Makes a minimal Debian of that suite in FOLDER, unless FOLDER exists, from the mirror that apt
# already uses. Then runs COMMAND in it with an empty environment. This needs root. Whatever is
# mounted for the command goes when it ends, and no package that it installs starts a service.
set -euo pipefail

suite=$1 folder=$(realpath -m "$2")
shift 2

if [[ ! -d $folder ]]; then
    "$(dirname "$0")/../../run" need debootstrap
    # shellcheck disable=SC2016 # apt expands it
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    rm -rf "$folder.part"
    mkdir -p "$folder.part"
    debootstrap --variant=minbase "$suite" "$folder.part" "${mirror:?run apt-get update}" >/dev/null
    printf '#!/bin/sh\nexit 101\n' >"$folder.part/usr/sbin/policy-rc.d"
    chmod +x "$folder.part/usr/sbin/policy-rc.d"
    echo force-unsafe-io >"$folder.part/etc/dpkg/dpkg.cfg.d/no-fsync"
    mv "$folder.part" "$folder"
fi
(($#)) || exit 0

cp /etc/hosts /etc/resolv.conf "$folder/etc"
apt-config dump --format '%f "%v";%n' Acquire::http >"$folder/etc/apt/apt.conf.d/50host"
# shellcheck disable=SC2016 # the inner shell expands them
exec unshare --mount sh -ec 'mount --rbind /dev "$0/dev"; mount --rbind /proc "$0/proc"
    exec chroot "$0" env -i PATH=/usr/local/bin:/usr/sbin:/usr/bin HOME=/root "$@"' "$folder" "$@"
