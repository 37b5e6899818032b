#!/bin/sh
# Lab code's uninitialized local variables are filled with zeros, so that one source earns one mark
# everywhere. Zero is the only fill that gcc and clang share.
#
# compiler.sh flags COMPILER...  prints the flags for that, or fails if this compiler has none.
# compiler.sh choose             prints the first installed compiler that has them, or else cc.
set -eu

zero=-ftrivial-auto-var-init=zero
clang_before_16=-enable-trivial-auto-var-init-zero-knowing-it-will-be-removed-from-clang

print_flags() {
    for flags in "$zero" "$zero $clang_before_16"; do
        if echo 'int main(void) { return 0; }' | "$@" -Werror $flags -fsyntax-only -x c - 2>/dev/null; then
            echo "$flags"
            return 0
        fi
    done
    return 1
}

case ${1:?usage: compiler.sh flags COMPILER... | choose} in
flags)
    shift
    print_flags "$@"
    ;;
choose)
    for compiler in cc gcc-12 gcc-13 gcc-14 clang; do
        if print_flags $compiler >/dev/null; then
            echo $compiler
            exit 0
        fi
    done
    echo cc
    ;;
esac
