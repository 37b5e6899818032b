#!/bin/sh
# compile_commands.sh COMPILER FLAGS...: prints the JSON from which an editor learns how each C file
# is built. Run it from the top of the course.
set -eu

# Each line becomes a JSON string.
quote() {
    sed 's/[\\"]/\\&/g; s/.*/"&"/'
}

FOLDER=$(pwd | quote)
ARGUMENTS=$(printf '%s\n' "$@" | quote | paste -sd, -)
export FOLDER ARGUMENTS
find labs common grader solutions -name '*.c' -not -path '*/.*' 2>/dev/null | sort | quote | awk '
    BEGIN { print "[" }
    { printf "%s{\"directory\": %s, \"file\": %s, \"arguments\": [%s, \"-c\", %s]}\n",
             (NR > 1 ? "," : ""), ENVIRON["FOLDER"], $0, ENVIRON["ARGUMENTS"], $0 }
    END { print "]" }'
