#!/bin/sh
# shrink_mistakes.sh [LAB]: shrinks the failure of each wrong solution, one at a time, and sums up the results. It also
# plays each case with the reference, which must pass it.
set -eu

work=build/shrunk
rm -rf $work
mkdir -p $work

# shrink PATCH: prints one JSON object.
shrink() {
    folder=$(basename "${1%/mistakes/*}")
    lab=$(echo "$folder" | sed 's/^0//; s/-.*//')
    name=$lab-$(basename "$1" .patch)
    earlier=$([ "$lab" = 0 ] || echo "--borrow 0-$((lab - 1))")
    # Code under labs/ or solutions/ counts as the student's own, and is played as theirs would be.
    rm -rf $work/labs
    mkdir -p "$work/labs/$folder"
    cp "solutions/$folder"/*.c "$work/labs/$folder"
    patch -s -p1 -d "$work/labs/$folder" <"$1"
    started=$(date +%s.%N)
    if ! build/netlab shrink "$(sed -n 's/^Check: //p' "$1")" --from $work/labs $earlier --out "$work/$name.case" \
        --json >$work/result 2>/dev/null; then
        jq -c --arg name "$name" '{name: $name, error}' $work/result
        return
    fi
    ended=$(date +%s.%N)
    status=0
    build/netlab test "$work/$name.case" --from solutions >/dev/null 2>&1 || status=$?
    jq -c --arg name "$name" --argjson took "$(awk "BEGIN { print $ended - $started }")" --argjson status $status \
        '. + {name: $name, took: $took, reference_passes: ($status == 0)}' $work/result
}

for patch in solutions/$([ $# = 0 ] && echo '[0-9]' || printf %02d- "$1")*/mistakes/*.patch; do
    shrink "$patch"
done >$work/results

jq -rs -f grader/scripts/shrink_report.jq $work/results
jq -es 'all(.error != null or .reference_passes)' $work/results >/dev/null
