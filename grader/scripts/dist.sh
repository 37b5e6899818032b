#!/bin/sh
# Packs git's last commit as build/netlab-COMMIT.tar.gz: the course's own files, a licence, and what
# release.txt lists. The same commit gives the same bytes. Run it from the top of the course.
set -eu

stop() {
    echo "dist: $*" >&2
    exit 2
}

[ -e .git ] || stop "a tarball is made from a git clone, and this is not one"

archive() {
    git --literal-pathspecs -c tar.umask=022 -c core.autocrlf=false archive --format=tar "$@"
}

name=netlab-$(git rev-parse HEAD | cut -c 1-10)
top=$(pwd)
work=$top/build/$name.$$.tmp
lists=$work/lists
trap 'rm -rf "$work"' EXIT
trap 'exit 1' HUP INT TERM
mkdir -p "$lists" "$work/commit"

. grader/scripts/selecting.sh
. grader/scripts/needed.sh
archive -o "$work/commit.tar" HEAD
tar -xf "$work/commit.tar" -C "$work/commit"
cd "$work/commit"
missing_hint=" in git's last commit"
select_files "$top"
check_nothing_needed_is_left_out
while IFS= read -r file; do
    [ "$(realpath "./$file")" = "$(pwd -P)/$file" ] || stop "$file is reached through a link; commit the file itself"
done <"$lists/added"
{ cat "$lists/selected" && ls release.txt labs/.course.ini 2>/dev/null || true; } >"$lists/packed"
cd "$top"

# archive_paths OPTIONS...: of the paths on standard input.
archive_paths() {
    set -- "$@" HEAD --
    while IFS= read -r path; do
        set -- "$@" "$path"
    done
    archive "$@"
}

# With no git to ask, install.sh takes this second copy of labs/, in which nobody has worked.
grep '^labs/' "$lists/packed" | archive_paths -o "$work/.labs.tar"
archive_paths -o "$work/$name.tar" --prefix="$name/" --add-file="$work/.labs.tar" <"$lists/packed"
gzip -n -9 "$work/$name.tar"
mv "$work/$name.tar.gz" build
print_left_out
echo "Wrote build/$name.tar.gz."
git diff --quiet HEAD || echo "It lacks the changes that you have not committed."
