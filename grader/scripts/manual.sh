#!/bin/sh
# Prints the man page. Its commands and flags are netlab's own help, so the two cannot differ.
# Run it from the top of the course.
set -eu

frame=grader/assets/netlab.1

sed '/^COMMANDS$/,$d' $frame
for command in $(build/netlab --help | awk '/^  [a-z]/ { print $1 }'); do
    build/netlab "$command" --help
done | awk '
    # Text as roff wants it.
    function plain(text) {
        gsub(/\\/, "\\e", text)
        gsub(/-/, "\\-", text)
        gsub(/\047/, "\\(aq", text)
        sub(/^ +/, "", text)
        return (text ~ /^\./ ? "\\&" : "") text
    }
    /^netlab [a-z]+: / { sub(/^[^:]*: /, ""); summary = toupper(substr($0, 1, 1)) substr($0, 2); next }
    /^Usage: / { print ".SS \"" plain(substr($0, length("Usage: ") + 1)) "\"\n" plain(summary); next }
    match($0, /^  --[^ ]+( [^ ]+)?/) {
        is_common = $1 == "--json" || $1 == "--help"
        if (!is_common) print ".TP\n.B " plain(substr($0, 1, RLENGTH)) "\n" plain(substr($0, RLENGTH + 1))
        next
    }
    /^ / && is_common { next }
    NF > 0 { print plain($0) }'
sed '1,/^COMMANDS$/d' $frame
