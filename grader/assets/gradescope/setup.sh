#!/bin/sh
# Gradescope runs this once, as root, from /autograder/source. It builds netlab in /autograder/netlab.
set -eu

source=$(cd "$(dirname "$0")" && pwd)
course=${source%/*}/netlab

umask 022
mkdir -p "$course"
cp -Rp "$source/course/." "$course"
cd "$course"
sh grader/scripts/setup.sh grade

compiler=${CC:-$(sh grader/scripts/compiler.sh choose)}
if ! sh grader/scripts/compiler.sh flags $compiler >/dev/null; then
    echo "setup: the compiler '$compiler' lacks -ftrivial-auto-var-init=zero, so its marks could differ" \
        "from those of 'netlab batch'. Use a base image that has gcc 12 or later, or clang." >&2
    exit 1
fi
make headless CC="$compiler"

# A container may have no Landlock. Students' code runs as nobody, so these are kept from it anyway.
chmod -R a+rX,go-w .
chmod go-rwx "$source" course.ini
[ ! -d solutions ] || chmod go-rwx solutions
