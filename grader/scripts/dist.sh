#!/bin/sh
# Packs git's last commit as build/netlab-COMMIT.tar.gz. The same commit gives the same bytes.
# Run it from the top of the course.
set -eu

if [ ! -e .git ]; then
    echo "dist: a tarball is made from a git clone, and this is not one" >&2
    exit 2
fi

archive() {
    git -c tar.umask=022 -c core.autocrlf=false archive --format=tar "$@"
}

name=netlab-$(git rev-parse HEAD | cut -c 1-10)
work=build/$name.$$.tmp
trap 'rm -rf "$work"' EXIT
trap 'exit 1' HUP INT TERM
mkdir -p "$work"

# With no git to ask, install.sh takes this second copy of labs/, in which nobody has worked.
archive -o "$work/.labs.tar" HEAD labs
archive -o "$work/$name.tar" --prefix="$name/" --add-file="$work/.labs.tar" HEAD
gzip -n -9 "$work/$name.tar"
mv "$work/$name.tar.gz" build
echo "Wrote build/$name.tar.gz."
git diff --quiet HEAD || echo "It lacks the changes that you have not committed."
