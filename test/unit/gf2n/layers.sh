#!/usr/bin/env bash
# Usage: layers.sh NM ARCHIVE...
# Each of libgf2n's layers, lowest first, needs no symbol of one that comes after it. The linker
# misses such a circle in a program that happens to use the later symbol too.
set -euo pipefail

nm=$1
shift
(($# > 1))
while (($# > 1)); do
    upward=$(comm -12 <("$nm" -P -u "$1" | awk '/^_?gf2n_/ { print $1 }' | sort -u) \
        <("$nm" -P -g --defined-only "${@:2}" | awk '{ print $1 }' | sort -u))
    if [[ -n $upward ]]; then
        echo "${1##*/} uses a layer above it: $upward" >&2
        exit 1
    fi
    shift
done
