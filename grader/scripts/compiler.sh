#!/bin/sh
# Lab code's uninitialized local variables are filled with zeros, so that one source earns one mark
# everywhere. Zero is the only fill that gcc and clang share.
#
# compiler.sh flags COMPILER...  prints the flags for that, or fails if this compiler has none.
# compiler.sh dialect COMPILER...  prints the flags that make it treat ordinary C as the others do.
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

# What gcc 12 only warns of stays a warning. The optimizer may not
# assume that a loop ends, or that new memory is never read. Arithmetic is the same on x86 and Arm.
print_dialect() {
    printf '%s ' -fsigned-char -ffp-contract=off -fno-strict-aliasing -fno-delete-null-pointer-checks \
        -fno-builtin-malloc -fno-builtin-calloc -fno-builtin-realloc
    set -- $(echo '__clang__ __GNUC__' | "$@" -E -P -x c - 2>/dev/null) none 0
    if [ "$1" = 1 ]; then
        printf '%s ' -fno-finite-loops -Wno-unknown-warning-option
        printf -- '-Wno-error=%s ' int-conversion incompatible-pointer-types incompatible-function-pointer-types \
            implicit-int return-type return-mismatch
    elif [ "$2" -ge 14 ]; then
        printf '%s ' -fpermissive
    fi
    echo
}

case ${1:?usage: compiler.sh flags COMPILER... | dialect COMPILER... | choose} in
dialect)
    shift
    print_dialect "$@"
    ;;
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
