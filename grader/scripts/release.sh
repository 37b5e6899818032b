#!/bin/sh
# release.sh FOLDER LAST: writes the students' copy of the course, with the references of labs 0 to
# LAST, which is -1 for none. `netlab release` runs this, and shows the first line of a failure.
#
# It takes only the kinds of file that the course is made of, so that nothing else that an instructor
# keeps in the tree can go out with it. Look in the result all the same.
set -eu

stop() {
    echo "$*" >&2
    exit 2
}

case $1 in
/*) out=${1%/} ;;
*) out=$(pwd)/${1%/} ;;
esac
[ ! -e "$out" ] || [ -z "$(ls -A "$out")" ] || stop "$1 is there already; name a new or empty folder"
[ -d "$(dirname "$out")" ] || stop "there is no folder $(dirname "$1") to put it in"
cd "$(dirname "$0")/../.."
case $(cd "$(dirname "$out")" && pwd -P)/ in
"$(pwd -P)"/build/*) ;;
"$(pwd -P)"/?*) stop "$1 is among the course's own files; put it beside the course, or in build/" ;;
esac

draft=$out.$$.tmp
trap 'rm -rf "$draft"' EXIT
trap 'exit 1' INT TERM
mkdir "$draft"

# Copies the files that are named on standard input, a line each.
take() {
    tar -cf - -T - | tar -xf - -C "$draft"
}

ls -d Makefile README.md .clang-format .clang-tidy .gitattributes .gitignore | take
find common grader -type f \( -name '*.[ch]' -o -name '*.sh' -o -name '*.awk' -o -name '*.mk' -o -name '*.lua' \
    -o -path 'grader/assets/*' -o -path 'grader/tests/*.js' -o -path 'grader/tests/stored/format-*' \) | take
find docs -type f \( -name '*.md' -o -name '*.png' -o -name '*.svg' \) | take
find labs/[0-9]* -type f \( -name README.md -o -name hints.md -o -path '*/tests/*.[ch]' \) | take

# The starters are made afresh, and of the answers only the questions' headings are kept, in case
# someone has worked in labs/.
sh grader/scripts/starters.sh "$draft/labs" >/dev/null
for answers in labs/[0-9]*/answers.md; do
    awk 'NR == 1 { print $0 "\n\nGive the commands that you ran, their figures, and a few sentences for each question." }
         /^## / { print "\n" $0 }' "$answers" >"$draft/$answers"
done

for lab in solutions/[0-9]*; do
    number=$(basename "$lab" | sed 's/^0//; s/-.*//')
    [ "$number" -gt "$2" ] || ls "$lab"/*.c | take
done

recorded=$draft/docs/recorded
mkdir "$recorded"
build/netlab tour --in-process --json >"$recorded/tour.json" 2>/dev/null &
build/netlab tour --in-process >"$recorded/tour.txt" 2>/dev/null && wait $! ||
    stop "the reference does not pass; 'netlab tour' shows why"
if [ -x build/netlab-sdl ]; then
    for scene in $(build/netlab demo --list); do
        build/netlab demo "$scene" --record "$recorded/$scene.replay"
    done
else
    echo "netlab-sdl is not built, so the copy has no recordings of the demos. 'make all' builds it."
fi

[ ! -d "$out" ] || rmdir "$out"
mv "$draft" "$out"
if [ "$2" -lt 0 ]; then
    echo "Wrote $1, with no solutions."
else
    echo "Wrote $1, with the references of labs 0 to $2 and no other solutions."
fi
