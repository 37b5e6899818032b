#!/bin/sh
# version.sh FILES...: prints the C file that says which version of the course this is.
set -eu

sum=$(cat "$@" | tr -d '\r' | cksum | cut -d ' ' -f 1)
commit=
[ ! -e .git ] || commit=$(git rev-parse --short HEAD 2>/dev/null) || true
echo '#include "grader/course/version.h"'
printf 'const char course_version[] = "v%08x";\n' "$sum"
printf 'const char course_commit[] = "%s";\n' "$commit"
