#!/bin/sh
# update.sh [FOLDER]: brings this copy of the course up to the one in FOLDER, or else up to its git
# upstream. Run it from the top of the course.
#
# A student's files are never written: edited lab files, answers, and whatever they added to labs/.
# Each of the course's own files that is replaced or removed is first copied to .before-update/.
set -eu

stop() {
    echo "update: $*" >&2
    exit 2
}

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
changes=$work/changes

if [ $# -gt 0 ]; then
    new=$1
else
    git rev-parse -q --verify '@{upstream}' >/dev/null 2>&1 ||
        stop "this copy has no git upstream. Unpack the new course, and run: make update FROM=that-folder"
    git fetch -q
    new=$work/new
    mkdir "$new"
    git archive '@{upstream}' | tar -x -C "$new"
fi
[ -f "$new/grader/build.mk" ] && [ -d "$new/labs/.fresh" ] || stop "$new is not a copy of the course"
kept=.before-update/$(date +%Y-%m-%d-%H%M%S)

keep() {
    mkdir -p "$(dirname "$kept/$1")"
    cp -p "$1" "$kept/$1"
}

# Line ends and a byte-order mark are no edit.
fingerprint() {
    LC_ALL=C tr -d '\r\357\273\277' <"$1" | cksum
}

is_starter() {
    [ "$(fingerprint "$1")" = "$(fingerprint "labs/.fresh/${1#labs/}")" ]
}

is_students() {
    case $1 in
    labs/.* | labs/*/tests/* | labs/*/README.md | labs/*/hints.md) return 1 ;;
    labs/*) [ ! -f "labs/.fresh/${1#labs/}" ] || ! is_starter "$1" ;;
    *) return 1 ;;
    esac
}

take() {
    if cmp -s "$new/$1" "$1"; then
        return
    elif [ -e "$1" ] && is_students "$1"; then
        fresh=labs/.fresh/${1#labs/}
        if [ -f "$fresh" ] && ! cmp -s "$new/$fresh" "$fresh"; then
            echo "Left your $1 alone. Its new starter is $fresh."
        fi
        return
    fi
    case $1 in
    solutions/*) [ -e "$1" ] || echo "New, and there to borrow: $1" ;;
    esac
    echo "$1" >>"$changes"
    [ ! -e "$1" ] || keep "$1"
    mkdir -p "$(dirname "$1")"
    cp "$new/$1" "$1.updating"
    mv "$1.updating" "$1"
}

list() {
    (cd "$new" && find . \( -name .git -o -path ./build -o -path ./.before-update \) -prune -o -type f -print) |
        sed 's|^\./||'
}

# The old starters tell an edited file from one that is not, so they go last.
{ list | grep -v '^labs/\.fresh/' && list | grep '^labs/\.fresh/'; } | while IFS= read -r file; do
    take "$file"
done

# The build takes every C file that it finds, so those that the course has dropped must go.
find common grader docs -type f | while IFS= read -r file; do
    if [ ! -e "$new/$file" ]; then
        echo "$file" >>"$changes"
        keep "$file"
        rm "$file"
    fi
done

# With no commits of the student's own, git can follow along. This changes no file.
if [ $# -eq 0 ] && git merge-base --is-ancestor HEAD '@{upstream}'; then
    git reset -q '@{upstream}'
elif [ $# -eq 0 ] && [ -f "$changes" ]; then
    echo "You have commits of your own, so commit this update too: git add -A && git commit -m Update"
    echo "Git will say that you have diverged. Keep to 'make update', and do not pull."
fi
if [ -f "$changes" ]; then
    echo "Updated $(grep -c . "$changes") of the course's files. Yours are as they were. Now run: make setup all"
    echo "docs/changelog.md says whether your files need 'build/netlab upgrade'."
else
    echo "The course was up to date already."
fi
[ ! -d "$kept" ] || echo "The course's files that changed are kept in $kept."
