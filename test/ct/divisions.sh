#!/usr/bin/env bash
# Usage: test/ct/divisions.sh PROGRAM
# Lists the divisions that could meet a secret, whose time depends on it on most CPUs. Each is
# traced to its source through any inlining, and is excused only inside a public function.
set -euo pipefail

program=$1
public=$(dirname "$0")/public-functions.txt
instruction='(i|u|s|v|f)?div[a-z]*'
library_call='<__u?(div|mod|divmod)[sdt]i[34]'

objdump --disassemble --no-show-raw-insn "$program" |
    awk -v found="^$instruction\$" -v called="$library_call" \
        '$1 ~ /:$/ && ($2 ~ found || $0 ~ called) { print "0x" substr($1, 1, length($1) - 1) }' |
    llvm-symbolizer --obj="$program" --inlines --pretty-print |
    awk -v list="$public" '
        BEGIN {
            while ((getline name < list) > 0)
                is_public[name] = 1
            RS = ""
            FS = "\n"
        }
        $1 ~ /(core|provider)\/|ct\/leaks\.c|\?\?/ {
            for (frame = 1; frame <= NF; frame++) {
                name = $frame
                sub(/^ *(\(inlined by\) )?/, "", name)
                sub(/[ .].*/, "", name)
                if (name in is_public || name ~ /_vartime$/)
                    next
            }
            gsub(/\n/, "")
            print "division in " $0
        }' |
    sort -u
