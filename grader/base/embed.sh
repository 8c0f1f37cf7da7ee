#!/bin/sh
# Prints assembly that embeds the files given, as the table that asset.c reads.
# Usage: embed.sh NAME=FILE...
set -eu

echo '.section .data.rel.ro, "aw"'
echo '.balign 8'
echo '.globl embedded_assets'
echo 'embedded_assets:'
for asset in "$@"; do
    cat <<END
.dc.a 1f, 2f, 3f - 2f
.pushsection .rodata
1: .asciz "${asset%%=*}"
2: .incbin "${asset#*=}"
3: .byte 0
.popsection
END
done
echo '.dc.a 0, 0, 0'
echo '.section .note.GNU-stack, "", %progbits'
